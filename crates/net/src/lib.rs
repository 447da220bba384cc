//! Internal to Matchlock: encrypted UDP and WebSocket, for clients and hosts.
//!
//! Each has a client side, which is a [`Transport`](matchlock_protocol::Transport), and a server side that a
//! tick thread can use without blocking.

pub mod socket;
pub mod udp;
pub mod websocket;

/// Why a link could not be begun.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("the server sent a UDP token that is not valid")]
    Token,
    #[error("cannot connect to `{0}`: a WebSocket's URL must look like ws://HOST:PORT/PATH")]
    Url(String),
    #[error("cannot open a socket: {0}")]
    Socket(#[from] std::io::Error),
}
