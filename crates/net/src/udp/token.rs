//! The connect token, which carries a ticket and a link's keys to a host that has never heard of the client.

use std::net::SocketAddr;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chacha20poly1305::{AeadInPlace, KeyInit, XChaCha20Poly1305};
use matchlock_protocol::LINK_TIMEOUT;
use matchlock_protocol::ticket::{MAX_TICKET_BYTES, TICKET_LIFETIME, TicketKey};
use renetcode::ConnectToken;

use super::datagram::TAG_BYTES;
use super::{PROTOCOL_ID, STANDARD};

const SEALED_BYTES: usize = 1024;

/// A ticket's text, followed by zeros.
pub(super) type PaddedTicket = [u8; MAX_TICKET_BYTES];

/// Makes a token for a signed ticket, in Base64. `unix_time` is the time since the Unix epoch.
pub fn connect_token(ticket: &str, host: SocketAddr, key: &TicketKey, unix_time: Duration) -> String {
    let mut padded = [0; MAX_TICKET_BYTES];
    padded.iter_mut().zip(ticket.bytes()).for_each(|(slot, byte)| *slot = byte);
    let token = ConnectToken::generate(
        unix_time,
        PROTOCOL_ID,
        TICKET_LIFETIME.as_secs(),
        u64::from_le_bytes(renetcode::generate_random_bytes()),
        LINK_TIMEOUT.as_secs() as i32,
        vec![host],
        Some(&padded),
        &key.for_udp_tokens(),
    );
    let mut bytes = Vec::new();
    token.expect("a token has room for one address").write(&mut bytes).expect("a vector takes any bytes");
    BASE64_STANDARD.encode(bytes)
}

/// The client's view of a token.
pub(super) fn decode(text: &str) -> Option<ConnectToken> {
    let token = ConnectToken::read(&mut BASE64_STANDARD.decode(text).ok()?.as_slice()).ok()?;
    // `renetcode` panics on a token that lacks either.
    (token.server_addresses[0].is_some() && token.create_timestamp <= token.expire_timestamp).then_some(token)
}

/// The host's view of a token.
pub(super) struct Opened {
    pub client_id: u64,
    /// In seconds since the Unix epoch.
    pub expires: u64,
    pub client_key: [u8; 32],
    pub server_key: [u8; 32],
    pub ticket: PaddedTicket,
}

impl Opened {
    /// Reads a request: `0 | standard | protocol id | expiry | nonce: 24 bytes | sealed token`.
    pub fn from_request(request: &mut [u8], key: &[u8; 32]) -> Option<Self> {
        let (associated, rest) = request.get_mut(1..)?.split_first_chunk_mut::<29>()?;
        let expires = associated.strip_prefix(STANDARD)?.strip_prefix(&PROTOCOL_ID.to_le_bytes())?;
        let expires = u64::from_le_bytes(expires.try_into().ok()?);
        let (nonce, sealed) =
            rest.split_first_chunk_mut::<24>().filter(|(_, rest)| rest.len() == SEALED_BYTES)?;
        let (token, tag) = sealed.split_last_chunk_mut::<TAG_BYTES>()?;
        XChaCha20Poly1305::new(key.into())
            .decrypt_in_place_detached((&*nonce).into(), associated, token, (&*tag).into())
            .ok()?;

        let (client_id, rest) = token.split_first_chunk()?;
        let (_timeout, rest) = rest.split_first_chunk::<4>()?;
        let (client_key, rest) = skip_addresses(rest)?.split_first_chunk()?;
        let (server_key, rest) = rest.split_first_chunk()?;
        Some(Self {
            client_id: u64::from_le_bytes(*client_id),
            expires,
            client_key: *client_key,
            server_key: *server_key,
            ticket: *rest.first_chunk()?,
        })
    }
}

/// A host behind address translation does not know its own address. It need not: the ticket names a match, and
/// only one socket has that match.
fn skip_addresses(token: &[u8]) -> Option<&[u8]> {
    let (count, addresses) = token.split_first_chunk()?;
    (0..u32::from_le_bytes(*count)).try_fold(addresses, |rest, _| match rest.split_first()? {
        (1, ipv4) => ipv4.get(4 + 2..),
        (2, ipv6) => ipv6.get(16 + 2..),
        _ => None,
    })
}
