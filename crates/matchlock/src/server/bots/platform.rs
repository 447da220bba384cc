//! HTTP and sockets for a native client.

use std::sync::Arc;

use matchlock_client::{Platform, Request, Response};
use matchlock_net::udp::UdpTransport;
use matchlock_net::websocket::WebSocketTransport;
use matchlock_protocol::Transport;
use matchlock_protocol::admission::Admission;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};

use super::http::Server;

/// Over all bots, so that a thousand of them do not overflow the server's queue of connections.
const REQUESTS_AT_ONCE: usize = 32;

#[derive(Debug, Default, Clone, Copy, clap::ValueEnum)]
pub enum TransportKind {
    #[default]
    Udp,
    Websocket,
}

struct Shared {
    server: Server,
    transport: TransportKind,
    runtime: Handle,
    turns: Semaphore,
}

pub struct Native {
    shared: Arc<Shared>,
    awaited: Option<oneshot::Receiver<Result<Response, String>>>,
}

impl Native {
    pub fn new(server: Server, transport: TransportKind, runtime: Handle) -> Self {
        let turns = Semaphore::new(REQUESTS_AT_ONCE);
        Self { shared: Arc::new(Shared { server, transport, runtime, turns }), awaited: None }
    }

    /// A platform for one more client of the same server.
    pub fn another(&self) -> Self {
        Self { shared: self.shared.clone(), awaited: None }
    }
}

impl Platform for Native {
    type Transport = Box<dyn Transport>;

    fn request(&mut self, request: Request) {
        let (shared, (reply, awaited)) = (self.shared.clone(), oneshot::channel());
        self.awaited = Some(awaited);
        self.shared.runtime.spawn(async move {
            let _turn = shared.turns.acquire().await;
            // It fails only if the app has moved on.
            let _ = reply.send(shared.server.fetch(request).await);
        });
    }

    fn response(&mut self) -> Option<Result<Response, String>> {
        self.awaited.as_mut()?.try_recv().ok()
    }

    fn connect(&mut self, admission: &Admission) -> Result<Self::Transport, String> {
        let Shared { server, transport, .. } = &*self.shared;
        match transport {
            TransportKind::Udp => {
                Ok(Box::new(UdpTransport::connect(&admission.udp_token).map_err(|cause| cause.to_string())?))
            }
            TransportKind::Websocket => {
                let (url, address) = server.websocket(&admission.websocket)?;
                let link = WebSocketTransport::connect(&url, address, &admission.ticket);
                Ok(Box::new(link.map_err(|cause| cause.to_string())?))
            }
        }
    }
}
