//! The connect token, which carries a ticket and a link's keys to a host that has never heard of the client.
//!
//! ```text
//! token:    client id | standard | protocol id | creation | expiry | nonce: 24 bytes | sealed | terms
//! request:          0 | standard | protocol id |            expiry | nonce: 24 bytes | sealed
//! sealed:   client id | terms | ticket | padding | tag, in 1,024 bytes
//! terms:    timeout | number of addresses | addresses | client's key | server's key
//! ```
//!
//! A token is laid out as `renetcode` reads it, with the client's id in front of the standard's fields.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chacha20poly1305::{AeadInPlace, KeyInit, XChaCha20Poly1305};
use matchlock_protocol::LINK_TIMEOUT;
use matchlock_protocol::ticket::{MAX_TICKET_BYTES, TICKET_LIFETIME, TicketKey};

use super::datagram::TAG_BYTES;
use super::{PROTOCOL_ID, STANDARD, random_bytes};

const NONCE_BYTES: usize = 24;
const SEALED_BYTES: usize = 1024;

/// The standard, the protocol id and the expiry, which the seal vouches for.
const ASSOCIATED_BYTES: usize = STANDARD.len() + 8 + 8;

const IPV4: u8 = 1;
const IPV6: u8 = 2;

pub(super) type Request = [u8; 1 + ASSOCIATED_BYTES + NONCE_BYTES + SEALED_BYTES];

/// A ticket's text, followed by zeros.
pub(super) type PaddedTicket = [u8; MAX_TICKET_BYTES];

/// Makes a token for a signed ticket, in Base64. `unix_time` is the time since the Unix epoch.
pub fn connect_token(ticket: &str, host: SocketAddr, key: &TicketKey, unix_time: Duration) -> String {
    let (client_id, nonce) = (random_bytes::<8>(), random_bytes::<NONCE_BYTES>());
    let created = unix_time.as_secs().to_le_bytes();
    let expires = (unix_time + TICKET_LIFETIME).as_secs().to_le_bytes();
    let protocol = [&STANDARD[..], &PROTOCOL_ID.to_le_bytes()].concat();
    let terms = Terms::write_new(host);

    let mut sealed = [&client_id[..], &terms].concat();
    sealed.extend(ticket.bytes().take(MAX_TICKET_BYTES));
    sealed.resize(SEALED_BYTES - TAG_BYTES, 0);
    let tag = XChaCha20Poly1305::new(&key.for_udp_tokens().into())
        .encrypt_in_place_detached(&nonce.into(), &[&protocol[..], &expires].concat(), &mut sealed)
        .expect("a token is far below the cipher's limit");
    let parts = [&client_id[..], &protocol, &created, &expires, &nonce, &sealed, &tag, &terms];
    BASE64_STANDARD.encode(parts.concat())
}

/// What a token tells both sides.
pub(super) struct Terms {
    pub timeout: Duration,
    /// The first of its addresses. A host behind address translation does not know its own, and need not check it:
    /// the ticket names a match, and only one socket has that match.
    pub host: SocketAddr,
    pub client_key: [u8; 32],
    pub server_key: [u8; 32],
}

impl Terms {
    fn write_new(host: SocketAddr) -> Vec<u8> {
        let address = match host.ip() {
            IpAddr::V4(address) => [&[IPV4][..], &address.octets()].concat(),
            IpAddr::V6(address) => [&[IPV6][..], &address.octets()].concat(),
        };
        let (timeout, count) = ((LINK_TIMEOUT.as_secs() as i32).to_le_bytes(), 1_u32.to_le_bytes());
        let (client_key, server_key) = (random_bytes::<32>(), random_bytes::<32>());
        [&timeout[..], &count, &address, &host.port().to_le_bytes(), &client_key, &server_key].concat()
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        // A negative one means that there is none.
        let timeout = i32::from_le_bytes(take(bytes)?).try_into().map_or(Duration::MAX, Duration::from_secs);
        let others = u32::from_le_bytes(take(bytes)?).checked_sub(1)?;
        let host = read_address(bytes)?;
        (0..others).try_for_each(|_| read_address(bytes).map(drop))?;
        Some(Self { timeout, host, client_key: take(bytes)?, server_key: take(bytes)? })
    }
}

/// The client's view of a token.
pub(super) struct Token {
    pub request: Box<Request>,
    pub lifetime: Duration,
    pub terms: Terms,
}

impl Token {
    pub fn decode(text: &str) -> Option<Self> {
        let bytes = BASE64_STANDARD.decode(text).ok()?;
        let (_client_id, rest) = bytes.split_first_chunk::<8>()?;
        let rest = &mut strip_protocol(rest)?;
        let (created, expires) = (take(rest)?, take(rest)?);
        let lifetime = u64::from_le_bytes(expires).checked_sub(u64::from_le_bytes(created))?;
        let sealed = rest.split_off(..NONCE_BYTES + SEALED_BYTES)?;
        let request = [&[0][..], STANDARD, &PROTOCOL_ID.to_le_bytes(), &expires, sealed].concat();
        Some(Self {
            request: request.try_into().ok()?,
            lifetime: Duration::from_secs(lifetime),
            terms: Terms::read(rest)?,
        })
    }
}

/// The host's view of a token.
pub(super) struct Opened {
    pub client_id: u64,
    /// In seconds since the Unix epoch.
    pub expires: u64,
    pub terms: Terms,
    pub ticket: PaddedTicket,
}

impl Opened {
    pub fn from_request(request: &mut [u8], key: &[u8; 32]) -> Option<Self> {
        let request: &mut Request = request.try_into().ok()?;
        let (associated, rest) = request[1..].split_at_mut(ASSOCIATED_BYTES);
        let expires = u64::from_le_bytes(strip_protocol(associated)?.try_into().ok()?);
        let (nonce, sealed) = rest.split_first_chunk_mut::<NONCE_BYTES>()?;
        let (token, tag) = sealed.split_last_chunk_mut::<TAG_BYTES>()?;
        XChaCha20Poly1305::new(key.into())
            .decrypt_in_place_detached((&*nonce).into(), associated, token, (&*tag).into())
            .ok()?;

        let rest = &mut &*token;
        let client_id = u64::from_le_bytes(take(rest)?);
        Some(Self { client_id, expires, terms: Terms::read(rest)?, ticket: take(rest)? })
    }
}

/// Whether a datagram looks like a request, which costs no decryption to tell.
pub(super) fn is_request(datagram: &[u8]) -> bool {
    datagram.len() == size_of::<Request>() && datagram.strip_prefix(&[0]).and_then(strip_protocol).is_some()
}

fn strip_protocol(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_prefix(STANDARD)?.strip_prefix(&PROTOCOL_ID.to_le_bytes())
}

fn read_address(bytes: &mut &[u8]) -> Option<SocketAddr> {
    let address = match take(bytes)? {
        [IPV4] => IpAddr::from(take::<4>(bytes)?),
        [IPV6] => IpAddr::from(take::<16>(bytes)?),
        _ => return None,
    };
    Some((address, u16::from_le_bytes(take(bytes)?)).into())
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::udp::UdpClient;

    fn key() -> TicketKey {
        TicketKey::new([5; 32])
    }

    fn token(host: &str) -> String {
        connect_token("a ticket", host.parse().unwrap(), &key(), Duration::from_secs(1_000))
    }

    #[test]
    fn a_host_reads_the_ticket_and_the_clients_keys_in_a_request() {
        for host in ["127.0.0.1:9", "[::1]:9"] {
            let Token { mut request, terms, .. } = Token::decode(&token(host)).unwrap();
            assert_eq!(terms.host.to_string(), host);
            assert_ne!(terms.client_key, terms.server_key);

            let opened = Opened::from_request(&mut *request, &key().for_udp_tokens()).unwrap();
            assert!(opened.ticket.starts_with(b"a ticket\0"));
            assert_eq!(opened.expires, 1_000 + TICKET_LIFETIME.as_secs());
            assert_eq!(opened.terms.client_key, terms.client_key);
        }
    }

    #[test]
    fn no_changed_cut_or_lengthened_request_opens() {
        let (good, key) = (Token::decode(&token("127.0.0.1:9")).unwrap().request, key().for_udp_tokens());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let mut request = good.to_vec();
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
        assert!(UdpClient::new("not a token").is_err());
        let good = BASE64_STANDARD.decode(token("127.0.0.1:9")).unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        let mut refused = 0;
        for _ in 0..3_000 {
            let mut bytes = good.clone();
            // The middle is sealed, and means nothing to a client.
            let place = if random.bool() { random.usize(..64) } else { good.len() - random.usize(1..96) };
            bytes[place] = random.choice([0, 1, 2, 33, 255]).unwrap();
            match UdpClient::new(&BASE64_STANDARD.encode(bytes)) {
                Ok(mut client) => drop(client.poll(Duration::ZERO, |request| assert!(is_request(request)))),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0);
    }
}
