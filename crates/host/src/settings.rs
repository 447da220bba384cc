//! What a host is started with.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::time::Duration;

use matchlock_net::socket::{BatchSocket, SystemCalls};

#[derive(Debug, Clone)]
pub struct Settings {
    /// The first thread's UDP address. The others take the ports that follow, or with port 0 any free ones.
    pub udp: SocketAddr,
    pub threads: NonZeroUsize,
    pub matches_a_thread: usize,
    /// A match ends once it has had no link for this long. It outlasts a ticket, and leaves time to return.
    pub abandon_after: Duration,
    pub system_calls: SystemCalls,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            udp: SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0),
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            matches_a_thread: 256,
            abandon_after: Duration::from_secs(60),
            system_calls: SystemCalls::default(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on UDP {address}: {cause}")]
    Bind { address: SocketAddr, cause: io::Error },
    #[error("{threads} threads need a UDP port each, and there are not that many from {first} up")]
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
