//! Hands out seats.

mod lineup;
mod name;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::{Extension, Router};
use matchlock_net::udp::connect_token;
use matchlock_protocol::admission::{
    Admission, MatchId, PlayerId, TICKETS_PATH, TicketRequest, WebTransport,
};
use matchlock_protocol::hosting::Hosting;
use matchlock_protocol::ticket::{TICKET_LIFETIME, Ticket, TicketKey};
use matchlock_protocol::{CloseReason, Hello};
use tokio::sync::Mutex;

use self::lineup::{Lineup, Seating};
use crate::addresses::{Caller, Front};
use crate::body::Body;
use crate::catalog::{Catalog, Listing};
use crate::connections::Ends;
use crate::problem::Problem;
use crate::rate::RateLimit;
use crate::replays::Shelf;

/// For one address. A mobile carrier, or a load test, puts many players behind one.
const TICKETS_A_SECOND: u32 = 50;
const TICKET_BURST: u32 = 2000;

pub struct Tickets {
    games: Arc<Catalog>,
    key: TicketKey,
    front: Front,
    rate: RateLimit,
    lineup: Mutex<Lineup>,
}

pub fn router(tickets: Arc<Tickets>) -> Router {
    Router::new().route(TICKETS_PATH, post(request_ticket)).with_state(tickets)
}

async fn request_ticket(
    State(tickets): State<Arc<Tickets>>,
    Extension(ends): Extension<Ends>,
    headers: HeaderMap,
    Body(format, request): Body<TicketRequest>,
) -> Result<Body<Admission>, Problem> {
    let caller = tickets.front.caller(ends, &headers);
    tickets.rate.admit(caller.address, "tickets")?;
    Ok(Body(format, tickets.issue(request, &caller).await?))
}

impl Tickets {
    pub fn new(
        games: Arc<Catalog>,
        host: Arc<dyn Hosting>,
        shelf: Arc<Shelf>,
        key: TicketKey,
        countdown: Duration,
        front: Front,
    ) -> Self {
        let lineup = Mutex::new(Lineup::new(host, shelf, countdown, unix_time()));
        Self { games, key, front, rate: RateLimit::new(TICKETS_A_SECOND, TICKET_BURST), lineup }
    }

    /// Hands out no more seats in a match that has ended.
    pub async fn withdraw(&self, id: MatchId) {
        self.lineup.lock().await.withdraw(id);
    }

    async fn issue(&self, request: TicketRequest, caller: &Caller<'_>) -> Result<Admission, Problem> {
        let game = &self.games.find(request.game.as_deref())?;
        if request.client.is_some_and(|client| client != game.compatibility) {
            return Err(Problem::new(
                StatusCode::CONFLICT,
                CloseReason::Version(Hello::new(game.compatibility)),
            ));
        }
        let (Seating { match_id, seat, serial, placement, content }, player, name) = match &request.resume {
            Some(pass) => self.old_seat(game, pass).await?,
            None => self.new_seat(game, &request).await?,
        };
        let now = unix_time();
        let expires = (now + TICKET_LIFETIME).as_secs();
        let ticket = Ticket { match_id, seat, player, serial, expires, name }.sign(&self.key);
        let webtransport = placement.webtransport.map(|place| WebTransport {
            url: format!("https://{}{}", caller.authority(place.address), place.path),
            certificate_hashes: place.certificate_hashes,
        });
        Ok(Admission {
            match_id,
            seat,
            content,
            udp_token: connect_token(&ticket, caller.udp_address(placement.udp), &self.key, now),
            ticket,
            websocket: placement.websocket,
            webtransport,
        })
    }

    async fn new_seat(
        &self,
        game: &Arc<Listing>,
        request: &TicketRequest,
    ) -> Result<(Seating, PlayerId, String), Problem> {
        let mode = game.hosted_mode(request.mode.as_deref())?;
        let name = name::tidy(request.name.as_deref().unwrap_or_default());
        let name = name.map_err(|cause| Problem::new(StatusCode::UNPROCESSABLE_ENTITY, cause))?;
        // A guest is known for as long as they keep this seat.
        let player = PlayerId(getrandom::u64().map_err(Problem::internal)?);
        let seating = self.lineup.lock().await.seat(game, &mode).await?;
        let name = name.unwrap_or_else(|| format!("Player {}", seating.seat.index() + 1));
        Ok((seating, player, name))
    }

    /// A pass from before a restart looks forged, and its match is over all the same.
    async fn old_seat(&self, game: &Listing, pass: &str) -> Result<(Seating, PlayerId, String), Problem> {
        let over = || Problem::new(StatusCode::GONE, CloseReason::MatchOver);
        let old = Ticket::read(pass.as_bytes(), &self.key).ok_or_else(over)?;
        let seating = self.lineup.lock().await.reseat(game, old.match_id, old.seat).ok_or_else(over)?;
        Ok((seating, old.player, old.name))
    }
}

fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
