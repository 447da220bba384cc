//! Encrypted UDP, by the netcode 1.02 standard.
//!
//! ```text
//! client                                   server
//!   request: the sealed connect token  ->
//!                                      <-  challenge, which only the true address receives
//!   response: the challenge            ->
//!                                      <-  keep-alive
//!   payloads and keep-alives          <->
//! ```
//!
//! Tokens and the client are `renetcode`'s. The server is ours, because `renetcode`'s holds 1,024 clients at
//! most, searches them all for each packet, panics on some malformed datagrams, and has a cipher that costs ten
//! times what `ring`'s does.

mod client;
mod datagram;
mod handshake;
mod replay;
mod server;
mod token;

pub use client::UdpTransport;
pub use server::{LinkId, UdpCounters, UdpEvent, UdpServer};
pub use token::connect_token;

/// Tells Matchlock's netcode packets from other programs'. Versions are compared later, inside the link, so
/// that a client can be told of a difference.
const PROTOCOL_ID: u64 = u64::from_le_bytes(*b"matchlck");

const STANDARD: &[u8; 13] = b"NETCODE 1.02\0";
