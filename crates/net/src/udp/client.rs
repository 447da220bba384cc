//! The client's side of a link, with no socket and no clock.

use std::net::SocketAddr;
use std::time::Duration;

use matchlock_protocol::{CloseReason, TransportState};

use super::datagram::{Cipher, Header, Kind, MAX_BODY};
use super::handshake::Challenge;
use super::replay::ReplayWindow;
use super::token::{Request, Token};
use crate::ConnectError;
use crate::socket::MAX_DATAGRAM;

/// After this long with nothing sent, a step of the handshake is repeated or a keep-alive goes out.
const SEND_INTERVAL: Duration = Duration::from_millis(250);

enum Stage {
    Requesting(Box<Request>),
    Responding(Box<Challenge>),
    Open,
    /// With the cause, in words.
    Closed(String),
}

/// Each method that may send hands its datagram to `transmit`.
pub struct UdpClient {
    stage: Stage,
    host: SocketAddr,
    inbound: Cipher,
    outbound: Cipher,
    seen: ReplayWindow,
    sequence: u64,
    token_lifetime: Duration,
    timeout: Duration,
    /// The caller's time at the first poll. The others count from it.
    began: Option<Duration>,
    now: Duration,
    heard_at: Duration,
    send_at: Duration,
}

impl UdpClient {
    /// `token` is an admission's `udp_token`.
    pub fn new(token: &str) -> Result<Self, ConnectError> {
        let token = Token::decode(token).ok_or(ConnectError::Token)?;
        Ok(Self {
            stage: Stage::Requesting(token.request),
            host: token.terms.host,
            inbound: Cipher::new(&token.terms.server_key),
            outbound: Cipher::new(&token.terms.client_key),
            seen: ReplayWindow::default(),
            sequence: 0,
            token_lifetime: token.lifetime,
            timeout: token.terms.timeout,
            began: None,
            now: Duration::ZERO,
            heard_at: Duration::ZERO,
            send_at: Duration::ZERO,
        })
    }

    pub fn host(&self) -> SocketAddr {
        self.host
    }

    pub fn is_connecting(&self) -> bool {
        matches!(self.stage, Stage::Requesting(_) | Stage::Responding(_))
    }

    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }

    /// Does the link's upkeep. `now` is the time since any fixed moment.
    pub fn poll(&mut self, now: Duration, transmit: impl FnOnce(&[u8])) -> TransportState {
        self.now = self.now.max(now.saturating_sub(*self.began.get_or_insert(now)));
        if let Some(cause) = self.cause_to_give_up() {
            self.stage = Stage::Closed(cause);
        }
        match &self.stage {
            Stage::Closed(cause) => return TransportState::Closed(cause.clone()),
            _ if self.now < self.send_at => {}
            Stage::Requesting(request) => {
                transmit(&**request);
                self.send_at = self.now.saturating_add(SEND_INTERVAL);
            }
            Stage::Responding(challenge) => {
                let challenge = **challenge;
                self.write(Kind::Response, &challenge, transmit);
            }
            Stage::Open => self.write(Kind::KeepAlive, &[0; 8], transmit),
        }
        if self.is_open() { TransportState::Open } else { TransportState::Connecting }
    }

    fn cause_to_give_up(&self) -> Option<String> {
        let is_silent = self.now - self.heard_at > self.timeout;
        match self.stage {
            Stage::Closed(_) => None,
            Stage::Open => is_silent.then(|| CloseReason::TimedOut.to_string()),
            _ if self.now >= self.token_lifetime => Some(CloseReason::Ticket.to_string()),
            _ => is_silent.then(|| format!("the host did not answer at UDP {}", self.host)),
        }
    }

    /// Takes a datagram from the host, and gives its payload if it has one.
    pub fn receive<'a>(&mut self, datagram: &'a mut [u8]) -> Option<&'a [u8]> {
        let header = Header::parse(datagram)?;
        // A server numbers its answers to requests apart from the link's datagrams.
        let is_of_link = !matches!(header.kind, Kind::Denied | Kind::Challenge);
        if is_of_link && self.seen.has_seen(header.sequence) || !self.inbound.read(&header, datagram) {
            return None;
        }
        let body = &datagram[header.body];
        match (header.kind, &self.stage) {
            (Kind::Payload | Kind::KeepAlive, Stage::Open) => {}
            (Kind::Challenge, Stage::Requesting(_)) => {
                self.stage = Stage::Responding(Box::new(body.try_into().ok()?));
                self.send_at = self.now;
            }
            (Kind::KeepAlive, Stage::Responding(_)) => self.stage = Stage::Open,
            (Kind::Denied, Stage::Requesting(_) | Stage::Responding(_)) => {
                self.stage = Stage::Closed(CloseReason::Ticket.to_string());
            }
            (Kind::Disconnect, Stage::Open) => {
                self.stage = Stage::Closed("the server closed the connection".to_owned());
            }
            _ => return None,
        }
        if is_of_link {
            self.seen.note(header.sequence);
        }
        self.heard_at = self.now;
        (header.kind == Kind::Payload).then_some(body)
    }

    /// Drops the packet unless the link is open, and a datagram can hold it.
    pub fn send(&mut self, packet: &[u8], transmit: impl FnOnce(&[u8])) {
        if self.is_open() && packet.len() <= MAX_BODY {
            self.write(Kind::Payload, packet, transmit);
        }
    }

    pub fn close(&mut self, transmit: impl FnOnce(&[u8])) {
        if !matches!(self.stage, Stage::Closed(_)) {
            self.write(Kind::Disconnect, &[], transmit);
            self.stage = Stage::Closed(CloseReason::Left.to_string());
        }
    }

    fn write(&mut self, kind: Kind, body: &[u8], transmit: impl FnOnce(&[u8])) {
        let mut datagram = [0; MAX_DATAGRAM];
        let length = self.outbound.write(kind, self.sequence, body, &mut datagram);
        self.sequence += 1;
        self.send_at = self.now.saturating_add(SEND_INTERVAL);
        transmit(&datagram[..length]);
    }
}
