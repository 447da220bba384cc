//! The proof, signed by the backend and checked by a host, that a player may take a seat.
//!
//! ```text
//! Base64 of: match: u64 | seat: u8 | player: u64 | serial: u64 | expiry: u64 | name | their keyed BLAKE3: 32 bytes
//! ```

use std::fmt;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use matchlock_core::Seat;

use crate::admission::{MatchId, PlayerId};

/// The longest name in a ticket, in bytes.
pub const MAX_NAME_BYTES: usize = 96;

/// The longest ticket. It is the room that a netcode token has for one.
pub const MAX_TICKET_BYTES: usize = 256;

/// Time enough to fetch a game's content and connect on a slow network.
pub const TICKET_LIFETIME: Duration = Duration::from_secs(30);

/// The secret that a backend shares with its hosts.
#[derive(Clone)]
pub struct TicketKey([u8; 32]);

impl TicketKey {
    pub fn new(secret: [u8; 32]) -> Self {
        Self(secret)
    }

    /// From a secret that is kept as text.
    pub fn derive(secret: &str) -> Self {
        Self(blake3::derive_key("matchlock 1 ticket key", secret.as_bytes()))
    }

    /// The key that seals netcode connect tokens.
    pub fn for_udp_tokens(&self) -> [u8; 32] {
        blake3::derive_key("matchlock 1 udp token", &self.0)
    }

    fn signature(&self, claims: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(&blake3::derive_key("matchlock 1 ticket", &self.0), claims)
    }
}

impl fmt::Debug for TicketKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("TicketKey(..)")
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ticket {
    pub match_id: MatchId,
    pub seat: Seat,
    pub player: PlayerId,
    /// Rises with each ticket for a seat. A host takes only a higher one than it has seen, so a ticket is
    /// good once, and an old one cannot take a seat back.
    pub serial: u64,
    /// In seconds since the Unix epoch.
    pub expires: u64,
    /// Cut to [`MAX_NAME_BYTES`] on signing.
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum TicketError {
    #[error("the ticket was not signed by this server")]
    Forged,
    #[error("the ticket has expired")]
    Expired,
}

impl Ticket {
    pub fn sign(&self, key: &TicketKey) -> String {
        let name = &self.name[..self.name.floor_char_boundary(MAX_NAME_BYTES)];
        let mut bytes = [
            &self.match_id.0.to_le_bytes()[..],
            &[self.seat.0],
            &self.player.0.to_le_bytes(),
            &self.serial.to_le_bytes(),
            &self.expires.to_le_bytes(),
            name.as_bytes(),
        ]
        .concat();
        bytes.extend(key.signature(&bytes).as_bytes());
        BASE64_URL_SAFE_NO_PAD.encode(bytes)
    }

    /// Reads any bytes. `unix_time` is the time since the Unix epoch.
    pub fn verify(text: &[u8], key: &TicketKey, unix_time: Duration) -> Result<Self, TicketError> {
        let ticket = Self::read(text, key).ok_or(TicketError::Forged)?;
        if unix_time.as_secs() >= ticket.expires {
            return Err(TicketError::Expired);
        }
        Ok(ticket)
    }

    /// The match that any text claims to be a ticket for, by which its key is found.
    pub fn claimed_match(text: &[u8]) -> Option<MatchId> {
        let mut buffer = [0; MAX_TICKET_BYTES];
        let length = BASE64_URL_SAFE_NO_PAD.decode_slice(text, &mut buffer).ok()?;
        Some(MatchId(u64::from_le_bytes(*buffer[..length].first_chunk()?)))
    }

    /// Checks the signature alone. An expired ticket still shows whose seat it was.
    pub fn read(text: &[u8], key: &TicketKey) -> Option<Self> {
        let mut buffer = [0; MAX_TICKET_BYTES];
        let length = BASE64_URL_SAFE_NO_PAD.decode_slice(text, &mut buffer).ok()?;
        let (claims, signature) = buffer[..length].split_last_chunk::<32>()?;
        // A hash is compared in constant time.
        if key.signature(claims) != *signature {
            return None;
        }
        let (match_id, rest) = claims.split_first_chunk()?;
        let (&seat, rest) = rest.split_first()?;
        let (player, rest) = rest.split_first_chunk()?;
        let (serial, rest) = rest.split_first_chunk()?;
        let (expires, name) = rest.split_first_chunk()?;
        Some(Self {
            match_id: MatchId(u64::from_le_bytes(*match_id)),
            seat: Seat(seat),
            player: PlayerId(u64::from_le_bytes(*player)),
            serial: u64::from_le_bytes(*serial),
            expires: u64::from_le_bytes(*expires),
            name: str::from_utf8(name).ok()?.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: TicketKey = TicketKey([7; 32]);
    const NOW: Duration = Duration::from_secs(1_000);

    fn ticket(name: &str) -> Ticket {
        Ticket {
            match_id: MatchId(9),
            seat: Seat(3),
            player: PlayerId(5),
            serial: 41,
            expires: 1_030,
            name: name.to_owned(),
        }
    }

    #[test]
    fn a_ticket_is_good_until_it_expires() {
        let text = ticket("Zoë").sign(&KEY);
        assert_eq!(Ticket::verify(text.as_bytes(), &KEY, NOW), Ok(ticket("Zoë")));
        assert_eq!(Ticket::verify(text.as_bytes(), &KEY, NOW + TICKET_LIFETIME), Err(TicketError::Expired));
    }

    #[test]
    fn another_servers_ticket_is_forged() {
        let text = ticket("Zoë").sign(&TicketKey([8; 32]));
        assert_eq!(Ticket::verify(text.as_bytes(), &KEY, NOW), Err(TicketError::Forged));
    }

    #[test]
    fn a_long_name_is_cut_between_characters_and_the_ticket_still_fits() {
        let text = ticket(&format!("a{}", "🦀".repeat(100))).sign(&KEY);
        assert!(text.len() <= MAX_TICKET_BYTES);
        assert_eq!(Ticket::verify(text.as_bytes(), &KEY, NOW), Ok(ticket(&format!("a{}", "🦀".repeat(23)))));
    }

    #[test]
    fn no_changed_cut_or_lengthened_ticket_is_good() {
        let good = ticket("Zoë").sign(&KEY).into_bytes();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut text = good.clone();
            match random.u8(..3) {
                0 => text[random.usize(..good.len())] ^= random.u8(1..),
                1 => text.truncate(random.usize(..good.len())),
                _ => text.extend((0..random.usize(1..600)).map(|_| random.alphanumeric() as u8)),
            }
            assert_eq!(Ticket::verify(&text, &KEY, NOW), Err(TicketError::Forged));
        }
    }
}
