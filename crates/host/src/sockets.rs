//! Takes a WebSocket's ticket on an I/O thread, and hands its link to the tick thread that has the match.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use matchlock_net::websocket::{self, WebSocketCounters};
use matchlock_protocol::CloseReason;
use matchlock_protocol::ticket::{Ticket, TicketKey};
use tokio::sync::{OwnedSemaphorePermit, RwLock, Semaphore};

use crate::measure::Tally;
use crate::thread::{Command, TickThread};
use crate::worker::unix_time;

const PATH: &str = "/v1/sockets";

/// The most sockets that have yet to show a good ticket.
const MAX_STRANGERS: usize = 2048;

pub struct Sockets {
    key: TicketKey,
    threads: Arc<[TickThread]>,
    strangers: Arc<Semaphore>,
    /// Each relay holds it for reading while it runs.
    relays: RwLock<()>,
    counters: Arc<WebSocketCounters>,
    tickets_refused: AtomicU64,
}

/// Like a UDP port, a path leads to one thread.
pub fn path(thread: usize) -> String {
    format!("{PATH}/{thread}")
}

pub fn router(sockets: Arc<Sockets>) -> Router {
    Router::new().route(&format!("{PATH}/{{thread}}"), get(upgrade)).with_state(sockets)
}

async fn upgrade(
    State(sockets): State<Arc<Sockets>>,
    Path(thread): Path<usize>,
    upgrade: WebSocketUpgrade,
) -> Response {
    if thread >= sockets.threads.len() {
        return (StatusCode::NOT_FOUND, "there is no such socket: use the path that came with the ticket")
            .into_response();
    }
    let Ok(stranger) = sockets.strangers.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "too many sockets have yet to show a ticket")
            .into_response();
    };
    websocket::configure(upgrade)
        .on_upgrade(move |socket| async move { sockets.serve(socket, thread, stranger).await })
}

impl Sockets {
    pub fn new(key: TicketKey, threads: Arc<[TickThread]>) -> Self {
        let (relays, counters, tickets_refused) = Default::default();
        let strangers = Arc::new(Semaphore::new(MAX_STRANGERS));
        Self { key, threads, strangers, relays, counters, tickets_refused }
    }

    async fn serve(&self, mut socket: WebSocket, thread: usize, stranger: OwnedSemaphorePermit) {
        let text = websocket::read_ticket(&mut socket).await.unwrap_or_default();
        let Ok(ticket) = Ticket::verify(&text, &self.key, unix_time()) else {
            self.tickets_refused.fetch_add(1, Relaxed);
            return websocket::refuse(socket, CloseReason::Ticket).await;
        };
        drop(stranger);
        let _running = self.relays.read().await;
        let (link, relay) = websocket::link(self.counters.clone());
        match self.threads[thread].send(Command::Seat(ticket, link)) {
            Ok(()) => relay.run(socket).await,
            Err(_) => websocket::refuse(socket, CloseReason::Fault).await,
        }
    }

    pub async fn all_closed(&self) {
        drop(self.relays.write().await);
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally { tickets_refused: self.tickets_refused.load(Relaxed), ..Tally::default() };
        tally.rooms.packets_malformed = self.counters.malformed.load(Relaxed);
        tally.overflowed = self.counters.overflowed.load(Relaxed);
        tally
    }
}
