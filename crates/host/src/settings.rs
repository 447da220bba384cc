//! What a host is started with.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use matchlock_net::socket::{BatchSocket, SystemCalls};
use matchlock_net::webtransport::WebTransportServer;

#[derive(Debug, Clone)]
pub struct Settings {
    /// The first thread's UDP address. The others take the ports that follow, or with port 0 any free ones.
    pub udp: SocketAddr,
    /// The UDP address for WebTransport, if that is offered.
    pub webtransport: Option<SocketAddr>,
    /// How long WebTransport shows each certificate. It must outlast a match.
    pub certificate_turn: Duration,
    /// The most WebSockets that have yet to show a good ticket, and likewise WebTransport sessions.
    pub strangers: usize,
    pub threads: NonZeroUsize,
    pub matches_a_thread: usize,
    /// A match ends once it has had no link for this long. It outlasts a ticket, and leaves time to return.
    pub abandon_after: Duration,
    pub system_calls: SystemCalls,
    /// The folder into which every match is recorded, if any is.
    pub replays: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            udp: SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0),
            webtransport: None,
            certificate_turn: WebTransportServer::CERTIFICATE_TURN,
            strangers: 2048,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            matches_a_thread: 256,
            abandon_after: Duration::from_secs(300),
            system_calls: SystemCalls::default(),
            replays: None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on UDP {address}: {cause}")]
    Bind { address: SocketAddr, cause: io::Error },
    #[error("cannot listen for WebTransport on UDP {address}: {cause}")]
    BindWebTransport { address: SocketAddr, cause: io::Error },
    #[error(
        "there are too few UDP ports from {first} up: {threads} threads need one each, as does WebTransport"
    )]
    Ports { first: u16, threads: usize },
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl Settings {
    /// A socket for each thread.
    pub(crate) fn bind(&self) -> Result<Vec<BatchSocket>, StartError> {
        let (first, threads) = (self.udp.port(), self.threads.get());
        let bind = |index: usize| {
            let port = if first == 0 { 0 } else { usize::from(first) + index };
            let mut address = self.udp;
            address.set_port(port.try_into().map_err(|_| StartError::Ports { first, threads })?);
            BatchSocket::bind(address, self.system_calls).map_err(|cause| StartError::Bind { address, cause })
        };
        (0..threads).map(bind).collect()
    }
}
