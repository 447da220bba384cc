//! The server's side: one UDP port, on the I/O threads.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use matchlock_protocol::ticket::MAX_TICKET_BYTES;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::AbortHandle;
use tokio::time::timeout;
use wtransport::endpoint::IncomingSession;
use wtransport::error::SendDatagramError;
use wtransport::tls::WEBTRANSPORT_ALPN;
use wtransport::{Connection, Endpoint, ServerConfig, VarInt};

use super::certificates::{Certificates, TURN};
use super::quic;
use crate::relay::{Arrival, Carrier, TICKET_WAIT};
use crate::tls;

/// Attempts that have yet to be looked at, and the bytes that each may send meanwhile.
const BACKLOG: usize = 1024;
const BACKLOG_BYTES: u64 = 16 << 10;

/// A datagram can be lost, so the last is sent again this often until the client closes.
const FAREWELL_INTERVAL: Duration = Duration::from_millis(100);

/// It accepts sessions until it is dropped.
pub struct WebTransportServer {
    address: SocketAddr,
    certificates: Arc<Certificates>,
    accepting: AbortHandle,
}

impl WebTransportServer {
    /// How long each certificate is shown, by default and at most.
    pub const CERTIFICATE_TURN: Duration = TURN;

    /// Call it inside a runtime. `serve` gets each session with one of `strangers` permits, to hold until it has
    /// seen a good ticket.
    pub fn start<F: Future<Output = ()> + Send>(
        address: SocketAddr,
        certificate_turn: Duration,
        strangers: usize,
        serve: impl Fn(Session, OwnedSemaphorePermit) -> F + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let certificates = Arc::new(Certificates::new(certificate_turn));
        let endpoint = Endpoint::server(configure(UdpSocket::bind(address)?, certificates.clone()))?;
        let (address, room) = (endpoint.local_addr()?, Arc::new(Semaphore::new(strangers)));
        let accepting = tokio::spawn(async move {
            loop {
                let incoming = endpoint.accept().await;
                // In a crowd each must prove its address first, so that false senders cannot fill the room.
                if room.available_permits() <= strangers / 2 && !incoming.remote_address_validated() {
                    incoming.retry();
                } else if let Ok(stranger) = room.clone().try_acquire_owned() {
                    let serve = serve.clone();
                    tokio::spawn(async move {
                        if let Ok(Some(session)) = timeout(TICKET_WAIT, Session::open(incoming)).await {
                            serve(session, stranger).await;
                        }
                    });
                } else {
                    incoming.refuse();
                }
            }
        });
        Ok(Self { address, certificates, accepting: accepting.abort_handle() })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Of the present certificate and the next, in hex.
    pub fn certificate_hashes(&self) -> Vec<String> {
        self.certificates.hashes()
    }
}

impl Drop for WebTransportServer {
    fn drop(&mut self) {
        self.accepting.abort();
    }
}

fn configure(socket: UdpSocket, certificates: Arc<Certificates>) -> ServerConfig {
    let tls = tls::server_config(certificates, WEBTRANSPORT_ALPN);
    let builder = ServerConfig::builder().with_bind_socket(socket);
    let mut config = builder.with_custom_tls_and_transport(tls, quic::limits()).build();
    config.quic_config_mut().max_incoming(BACKLOG).incoming_buffer_size(BACKLOG_BYTES);
    config
}

pub struct Session {
    connection: Connection,
    path: String,
    last_sent: Vec<u8>,
}

impl Session {
    async fn open(incoming: IncomingSession) -> Option<Self> {
        // A row of key exchanges would otherwise keep a due tick off the core until the scheduler next looks.
        std::thread::yield_now();
        let request = incoming.await.ok()?;
        let path = request.path().to_owned();
        Some(Self { connection: request.accept().await.ok()?, path, last_sent: Vec::new() })
    }

    pub fn path(&self) -> &str {
        &self.path
    }
}

impl Carrier for Session {
    async fn ticket(&mut self) -> Option<Bytes> {
        let mut stream = self.connection.accept_uni().await.ok()?;
        Some(stream.quic_stream_mut().read_to_end(MAX_TICKET_BYTES).await.ok()?.into())
    }

    async fn receive(&mut self) -> Arrival {
        let datagram = self.connection.receive_datagram().await;
        datagram.map_or(Arrival::Closed, |datagram| Arrival::Packet(datagram.payload()))
    }

    async fn send(&mut self, packet: &[u8]) -> bool {
        packet.clone_into(&mut self.last_sent);
        matches!(self.connection.send_datagram(packet), Ok(()) | Err(SendDatagramError::TooLarge))
    }

    /// Closing at once would throw away the datagrams that have yet to leave, or to be read.
    async fn close(self) {
        while timeout(FAREWELL_INTERVAL, self.connection.closed()).await.is_err() {
            let _ = self.connection.send_datagram(&self.last_sent);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.connection.close(VarInt::from_u32(0), b"");
    }
}
