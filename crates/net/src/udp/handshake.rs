//! The server's side of a link until the client has proved its token and its address.

use std::collections::HashMap;
use std::net::SocketAddr;

use matchlock_protocol::ticket::TicketKey;

use super::datagram::{Cipher, Header, Kind};
use super::random_bytes;
use super::token::{self, Opened, PaddedTicket};
use crate::socket::{BatchSocket, Medium};

/// The most handshakes under way on one socket.
const MAX_PENDING: usize = 4096;

/// The most tokens that one socket is shown within a token's lifetime.
const MAX_TOKENS: usize = 65_536;

/// `sequence number | client id | ticket | padding | tag`, which only this server can read.
pub(super) type Challenge = [u8; 8 + 300];

/// Why a datagram was dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Refusal {
    Malformed,
    Replayed,
    Expired,
    OverLimit,
}

/// A client whose token is good.
pub(super) struct Candidate {
    pub inbound: Cipher,
    pub outbound: Cipher,
    client_id: u64,
    expires: u64,
}

struct TokenUse {
    expires: u64,
    /// Who is answering its challenge. Nobody, once it has made a link.
    holder: Option<SocketAddr>,
}

pub(super) struct Handshakes {
    token_key: [u8; 32],
    challenges: Cipher,
    /// Starts in the upper half, so that it never meets the numbers that a link seals with the same key.
    sequence: u64,
    pending: HashMap<SocketAddr, Candidate>,
    /// By client id. A token makes one link: a second would repeat the first's nonces.
    tokens: HashMap<u64, TokenUse>,
}

impl Handshakes {
    pub fn new(key: &TicketKey) -> Self {
        Self {
            token_key: key.for_udp_tokens(),
            challenges: Cipher::new(&random_bytes()),
            // A request can be shown to each of a host's sockets, so theirs must not meet either.
            sequence: 1 << 63 | u64::from_le_bytes(random_bytes()) >> 2,
            pending: HashMap::new(),
            tokens: HashMap::new(),
        }
    }

    /// Whether a datagram looks like a step of a handshake, and so is worth a decryption.
    pub fn may_concern(&self, peer: SocketAddr, datagram: &[u8]) -> bool {
        let is_response = || Header::parse(datagram).is_some_and(|header| header.kind == Kind::Response);
        token::is_request(datagram) || is_response() && self.pending.contains_key(&peer)
    }

    /// Answers the request at `index` of the socket's batch. The answer is always the shorter of the two, so a
    /// false sender's address gains nothing. Returns whether its token is new.
    pub fn request(
        &mut self,
        socket: &mut BatchSocket<impl Medium>,
        index: usize,
        unix_seconds: u64,
    ) -> Result<bool, Refusal> {
        let (peer, request) = socket.received(index);
        let token = Opened::from_request(request, &self.token_key).ok_or(Refusal::Malformed)?;
        let outbound = Cipher::new(&token.terms.server_key);
        self.sequence += 1;
        let holder = self.tokens.get(&token.client_id).map(|known| known.holder);
        if unix_seconds >= token.expires || holder == Some(None) {
            socket.queue(peer, |out| outbound.write(Kind::Denied, self.sequence, &[], out));
            return Err(if holder == Some(None) { Refusal::Replayed } else { Refusal::Expired });
        }
        match holder {
            Some(holder) if holder != Some(peer) => return Err(Refusal::Replayed),
            None if self.pending.len() >= MAX_PENDING || self.tokens.len() >= MAX_TOKENS => {
                return Err(Refusal::OverLimit);
            }
            _ => {}
        }
        let challenge = self.challenge(&token);
        socket.queue(peer, |out| outbound.write(Kind::Challenge, self.sequence, &challenge, out));
        let Opened { client_id, expires, .. } = token;
        self.tokens.insert(client_id, TokenUse { expires, holder: Some(peer) });
        let inbound = Cipher::new(&token.terms.client_key);
        self.pending.insert(peer, Candidate { inbound, outbound, client_id, expires });
        Ok(holder.is_none())
    }

    fn challenge(&self, token: &Opened) -> Challenge {
        let mut challenge = [0; size_of::<Challenge>()];
        challenge[..8].copy_from_slice(&self.sequence.to_le_bytes());
        challenge[8..16].copy_from_slice(&token.client_id.to_le_bytes());
        challenge[16..][..token.ticket.len()].copy_from_slice(&token.ticket);
        self.challenges.seal(self.sequence, &[], &mut challenge[8..]);
        challenge
    }

    /// Ends a handshake, if the datagram is the right response.
    pub fn response(&mut self, peer: SocketAddr, datagram: &mut [u8]) -> Option<(Candidate, PaddedTicket)> {
        let candidate = self.pending.get(&peer)?;
        let header = Header::parse(datagram).filter(|header| header.kind == Kind::Response)?;
        if !candidate.inbound.read(&header, datagram) {
            return None;
        }
        let (sequence, challenge) = datagram[header.body].split_first_chunk_mut()?;
        if !self.challenges.open(u64::from_le_bytes(*sequence), &[], challenge) {
            return None;
        }
        let ticket = *challenge.strip_prefix(&candidate.client_id.to_le_bytes())?.first_chunk()?;
        self.tokens.get_mut(&candidate.client_id)?.holder = None;
        Some((self.pending.remove(&peer)?, ticket))
    }

    pub fn forget_expired(&mut self, unix_seconds: u64) {
        self.pending.retain(|_, candidate| unix_seconds < candidate.expires);
        self.tokens.retain(|_, token| unix_seconds < token.expires);
    }
}
