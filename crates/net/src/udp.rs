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
//! Both sides are ours, and the tests pair each with `renetcode`'s other side. Its server holds 1,024 clients at
//! most, searches them all for each packet and panics on some malformed datagrams, and its cipher costs ten times
//! what `ring`'s does.

mod budget;
mod client;
mod datagram;
mod handshake;
mod replay;
mod server;
#[cfg(test)]
mod tests;
mod token;
mod transport;

pub use client::UdpClient;
pub use server::{LinkId, UdpCounters, UdpEvent, UdpServer};
pub use token::connect_token;
pub use transport::UdpTransport;

/// Tells Matchlock's netcode packets from other programs'. Versions are compared later, inside the link, so
/// that a client can be told of a difference.
const PROTOCOL_ID: u64 = u64::from_le_bytes(*b"matchlck");

const STANDARD: &[u8; 13] = b"NETCODE 1.02\0";

fn random_bytes<const N: usize>() -> [u8; N] {
    use ring::rand::{SecureRandom, SystemRandom};

    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).expect("the system gives random numbers");
    bytes
}
