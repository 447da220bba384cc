//! A host's UDP server, against clients that have the keys and seal whatever the fuzzer says.

use std::net::SocketAddr;
use std::time::Duration;

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, XChaCha20Poly1305};
use matchlock_core::Seat;
use matchlock_fuzz::pieces;
use matchlock_net::socket::{MAX_DATAGRAM, Memory, MemorySocket};
use matchlock_net::udp::{LinkId, UdpEvent, UdpServer};
use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_protocol::ticket::{Ticket, TicketKey};
use matchlock_protocol::{CloseReason, MAX_PACKET};

/// The standard and the protocol's id, which every seal covers.
const PREAMBLE: &[u8] = b"NETCODE 1.02\0matchlck";
const TOKEN_BYTES: usize = 1008;
const CHALLENGE: u8 = 2;

const CLIENT_KEY: [u8; 32] = [1; 32];
const SERVER_KEY: [u8; 32] = [2; 32];
const START: Duration = Duration::from_secs(1_000);
const EXPIRY: u64 = 1_030;

/// The upper half of a piece's tag says which address it comes from.
#[derive(Clone, Copy)]
enum Step {
    /// The bytes arrive as they are.
    Datagram,
    /// They are a token's expiry and its private part.
    Request,
    /// They are a prefix, a sequence number of the length that it says, and a body.
    Sealed,
    /// They are laid over a response to the last challenge.
    Response,
    /// A second passes, and one more for each.
    Upkeep,
    /// The host closes the link.
    Close,
}

const STEPS: [Step; 6] =
    [Step::Datagram, Step::Request, Step::Sealed, Step::Response, Step::Upkeep, Step::Close];

#[derive(Default)]
struct Caller {
    challenge: Vec<u8>,
    link: Option<LinkId>,
}

struct Host {
    key: TicketKey,
    server: UdpServer<u8, Memory>,
    callers: [Caller; 16],
    now: Duration,
    payloads: usize,
}

/// Gives the number of payloads that came through.
pub fn run(input: &[u8]) -> usize {
    let server = UdpServer::new(MemorySocket::default(), &key());
    let mut host = Host { key: key(), server, callers: Default::default(), now: START, payloads: 0 };
    for (tag, bytes) in pieces::split(input) {
        let caller = tag >> 4;
        let Caller { challenge, link } = &mut host.callers[usize::from(caller)];
        match pieces::pick(&STEPS, tag & 0xf) {
            Step::Datagram => host.take(caller, bytes.to_vec()),
            Step::Request => host.take(caller, request(bytes, &host.key)),
            Step::Sealed => host.take(caller, seal(bytes)),
            Step::Response => {
                let mut response = [&[0x13, 0], &challenge[..]].concat();
                response.iter_mut().zip(bytes).for_each(|(byte, change)| *byte ^= change);
                host.take(caller, seal(&response));
            }
            Step::Upkeep => {
                host.now += Duration::from_secs(1 + bytes.len() as u64);
                host.server.upkeep(host.now);
            }
            Step::Close => link.take().into_iter().for_each(|link| host.server.close(link, None)),
        }
    }
    host.payloads
}

impl Host {
    fn take(&mut self, caller: u8, mut datagram: Vec<u8>) {
        // A socket's buffer cuts it.
        datagram.truncate(MAX_DATAGRAM);
        let address = SocketAddr::from(([127, 0, 0, 1 + caller / 2], 1 + u16::from(caller)));
        self.server.socket_mut().medium.inbox.push_back((address, datagram));
        while let Some(event) = self.server.poll(self.now) {
            match event {
                UdpEvent::Connected(link, ticket) => self.admit(caller, link, &ticket),
                UdpEvent::Left(owner) => self.callers[usize::from(owner)].link = None,
                UdpEvent::Packet(owner, packet, _) => {
                    assert!(owner == caller && packet.len() <= MAX_PACKET);
                    let (echo, link) = (packet.to_vec(), self.callers[usize::from(owner)].link);
                    self.server.send(link.expect("only a link brings packets"), &echo);
                    self.payloads += 1;
                }
            }
        }
        self.server.flush();
        let answers = self.server.socket_mut().medium.outbox.drain(..).filter(|(to, _)| *to == address);
        if let Some(challenge) = answers.filter_map(|(_, answer)| open_challenge(&answer)).last() {
            self.callers[usize::from(caller)].challenge = challenge;
        }
    }

    fn admit(&mut self, caller: u8, link: LinkId, ticket: &[u8]) {
        let claimed = Ticket::claimed_match(ticket);
        match Ticket::verify(ticket, &self.key, self.now) {
            Ok(ticket) => {
                assert_eq!(claimed, Some(ticket.match_id));
                self.server.accept(link, caller);
                self.callers[usize::from(caller)].link = Some(link);
            }
            Err(_) => self.server.close(link, Some(&CloseReason::Ticket.to_packet())),
        }
    }
}

fn key() -> TicketKey {
    TicketKey::new([3; 32])
}

fn request(bytes: &[u8], key: &TicketKey) -> Vec<u8> {
    let mut plain = bytes.to_vec();
    plain.resize(8 + TOKEN_BYTES, 0);
    let (aad, nonce) = (&[PREAMBLE, &plain[..8]].concat(), [0; 24]);
    let cipher = XChaCha20Poly1305::new(&key.for_udp_tokens().into());
    let token = cipher.encrypt(&nonce.into(), Payload { msg: &plain[8..], aad }).expect("it is short");
    [&[0], &aad[..], &nonce, &token].concat()
}

fn seal(datagram: &[u8]) -> Vec<u8> {
    let Some((header, nonce, msg)) = split(datagram) else { return datagram.to_vec() };
    let payload = Payload { msg, aad: &[PREAMBLE, &header[..1]].concat() };
    let sealed = ChaCha20Poly1305::new(&CLIENT_KEY.into()).encrypt(&nonce.into(), payload);
    [header, &sealed.expect("it is short")].concat()
}

fn open_challenge(datagram: &[u8]) -> Option<Vec<u8>> {
    let (header, nonce, msg) = split(datagram).filter(|(header, ..)| header[0] & 0xf == CHALLENGE)?;
    let payload = Payload { msg, aad: &[PREAMBLE, &header[..1]].concat() };
    ChaCha20Poly1305::new(&SERVER_KEY.into()).decrypt(&nonce.into(), payload).ok()
}

/// The prefix with the sequence number, the nonce that they give, and the rest.
fn split(datagram: &[u8]) -> Option<(&[u8], [u8; 12], &[u8])> {
    let (header, rest) = datagram.split_at_checked(1 + usize::from(datagram.first()? >> 4))?;
    let mut nonce = [0; 12];
    nonce.get_mut(4..3 + header.len())?.copy_from_slice(&header[1..]);
    Some((header, nonce, rest))
}

/// A whole visit, with a token that names an IPv4 address, and with one that names an IPv6 address.
pub fn seeds() -> [Vec<u8>; 2] {
    let (match_id, seat, player, name) = (MatchId(1), Seat(0), PlayerId(1), "Player".to_owned());
    let ticket = Ticket { match_id, seat, player, serial: 1, expires: EXPIRY, name }.sign(&key());
    [(1, 4 + 2), (2, 16 + 2)].map(|(family, length)| {
        let (client_id, timeout, addresses) = (u64::from(family), 15_u32, 1_u32);
        let token = [
            &EXPIRY.to_le_bytes()[..],
            &client_id.to_le_bytes(),
            &timeout.to_le_bytes(),
            &addresses.to_le_bytes(),
            &[family],
            &vec![0; length],
            &CLIENT_KEY,
            &SERVER_KEY,
            ticket.as_bytes(),
        ];
        let steps: [(Step, &[u8]); 8] = [
            (Step::Request, &token.concat()),
            (Step::Response, &[0; 16]),
            (Step::Sealed, b"\x14\x01\0\0\0\0\0\0\0\0"),
            (Step::Sealed, b"\x15\x02a payload"),
            (Step::Datagram, &seal(b"\x25\x00\x01another")),
            (Step::Upkeep, &[]),
            (Step::Sealed, b"\x26\x01\x01"),
            (Step::Close, &[]),
        ];
        pieces::join(steps.map(|(step, bytes)| (family << 4 | step as u8, bytes)))
    })
}
