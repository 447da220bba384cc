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

#[cfg(test)]
mod tests {
    use renetcode::{ClientAuthentication, NetcodeClient};

    use super::*;
    use crate::udp::UdpTransport;

    fn key() -> TicketKey {
        TicketKey::new([5; 32])
    }

    fn token(host: &str) -> String {
        connect_token("a ticket", host.parse().unwrap(), &key(), Duration::from_secs(1_000))
    }

    fn request(token: &str) -> Vec<u8> {
        let authentication = ClientAuthentication::Secure { connect_token: decode(token).unwrap() };
        let mut client = NetcodeClient::new(Duration::ZERO, authentication).unwrap();
        client.update(Duration::ZERO).unwrap().0.to_vec()
    }

    #[test]
    fn a_host_reads_the_ticket_in_the_request_of_renetcodes_client() {
        for host in ["127.0.0.1:9", "[::1]:9"] {
            let opened = Opened::from_request(&mut request(&token(host)), &key().for_udp_tokens()).unwrap();
            assert!(opened.ticket.starts_with(b"a ticket\0"));
            assert_eq!(opened.expires, 1_000 + TICKET_LIFETIME.as_secs());
        }
    }

    #[test]
    fn no_changed_cut_or_lengthened_request_opens() {
        let (good, key) = (request(&token("127.0.0.1:9")), key().for_udp_tokens());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let mut request = good.clone();
            match random.u8(..3) {
                0 => request[random.usize(1..good.len())] ^= random.u8(1..),
                1 => request.truncate(random.usize(..good.len())),
                _ => request.resize(good.len() + random.usize(1..200), 0),
            }
            assert!(Opened::from_request(&mut request, &key).is_none());
        }
    }

    #[test]
    fn a_damaged_token_is_refused_or_makes_a_client_that_can_begin() {
        assert!(UdpTransport::connect("not a token").is_err());
        let good = BASE64_STANDARD.decode(token("127.0.0.1:9")).unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        let mut refused = 0;
        for _ in 0..3_000 {
            let mut bytes = good.clone();
            // The middle is sealed, and means nothing to a client.
            let place = if random.bool() { random.usize(..64) } else { good.len() - random.usize(1..96) };
            bytes[place] = random.choice([0, 1, 2, 33, 255]).unwrap();
            let Some(connect_token) = decode(&BASE64_STANDARD.encode(bytes)) else {
                refused += 1;
                continue;
            };
            let client = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token });
            client.unwrap().update(Duration::from_millis(10));
        }
        assert!(refused > 0);
    }
}
