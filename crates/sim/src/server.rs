//! A real room, behind the least of a host and a backend that an app needs.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use matchlock_client::Response;
use matchlock_core::{Game, Seat};
use matchlock_protocol::admission::{Admission, ContentId, MatchId};
use matchlock_room::{LockstepRoom, Outbox, Room, ServerRoom};

use crate::device::{Down, FRAMING_BYTES, HANDSHAKE_BYTES, Radio, Up};

struct Peer {
    radio: Rc<RefCell<Radio>>,
    /// The number of its newest link, and whether the room still has that.
    link: u32,
    attached: bool,
}

pub struct Server<G: Game> {
    /// It holds the world. Under lockstep it only follows the relay's frames, for the checks.
    pub room: ServerRoom<G>,
    pub relay: Option<LockstepRoom<G>>,
    content: ContentId,
    peers: Peers,
    /// Links that were made, first ones included.
    pub links: u32,
}

struct Peers {
    by_seat: Vec<Peer>,
    now: Duration,
    bytes_sent: u64,
}

impl<G: Game> Server<G> {
    pub fn new(
        (room, relay): (ServerRoom<G>, Option<LockstepRoom<G>>),
        content: ContentId,
        radios: impl Iterator<Item = Rc<RefCell<Radio>>>,
    ) -> Self {
        let by_seat = radios.map(|radio| Peer { radio, link: 0, attached: false }).collect();
        Self { room, relay, content, peers: Peers { by_seat, now: Duration::ZERO, bytes_sent: 0 }, links: 0 }
    }

    /// The room that the clients are in.
    pub fn hosting(&mut self) -> &mut dyn Room {
        hosting(&mut self.room, &mut self.relay)
    }

    pub fn was_on_time(&self, seat: Seat) -> bool {
        self.relay.as_ref().map_or_else(|| self.room.was_on_time(seat), |relay| relay.was_on_time(seat))
    }

    /// With framing.
    pub fn bytes_sent(&self) -> u64 {
        self.peers.bytes_sent
    }

    /// Takes in what has arrived by `now`, and runs a tick.
    pub fn tick(&mut self, now: Duration) {
        for seat in self.room.setup().seats().take(self.peers.by_seat.len()) {
            let radio = self.peers.by_seat[seat.index()].radio.clone();
            let route = &mut radio.borrow_mut().route;
            while let Some((arrival, parcel)) = route.up.receive(now) {
                if let Some(answer) = self.take(seat, parcel, arrival) {
                    route.down.send(answer, HANDSHAKE_BYTES, now);
                }
            }
        }
        self.peers.now = now;
        hosting(&mut self.room, &mut self.relay).tick(now, &mut self.peers);
        if let Some(relay) = &mut self.relay {
            relay.take_job().into_iter().for_each(|job| job());
            self.room.follow(|seat| relay.frame().input(seat));
        }
    }

    fn take(&mut self, seat: Seat, parcel: Up, arrival: Duration) -> Option<Down> {
        let peer = &mut self.peers.by_seat[seat.index()];
        match parcel {
            Up::Request(number) => Some(Down::Response(number, self.admit(seat))),
            Up::Connect(link) => {
                if link > peer.link {
                    (peer.link, peer.attached) = (link, true);
                    self.links += 1;
                    self.hosting().attach(seat, &format!("Player {}", seat.index() + 1), arrival);
                }
                let peer = &self.peers.by_seat[seat.index()];
                (link == peer.link && peer.attached).then_some(Down::Accepted(link))
            }
            Up::Packet(link, packet) => {
                if link == peer.link && peer.attached {
                    self.hosting().receive(seat, &packet, arrival);
                }
                None
            }
        }
    }

    /// A seat is given after the result too, so that every client's last world can be checked.
    fn admit(&self, seat: Seat) -> Response {
        let admission = Admission::in_process(MatchId(1), seat, self.content.clone());
        Response {
            status: 200,
            body: rmp_serde::to_vec_named(&admission).expect("an admission is plain data"),
        }
    }
}

fn hosting<'a, G: Game>(
    room: &'a mut ServerRoom<G>,
    relay: &'a mut Option<LockstepRoom<G>>,
) -> &'a mut dyn Room {
    match relay {
        Some(relay) => relay,
        None => room,
    }
}

impl Outbox for Peers {
    fn send(&mut self, seat: Seat, packet: &[u8]) {
        let (peer, bytes) = (&self.by_seat[seat.index()], packet.len() + FRAMING_BYTES);
        self.bytes_sent += bytes as u64;
        peer.radio.borrow_mut().route.down.send(Down::Packet(peer.link, packet.to_vec()), bytes, self.now);
    }

    fn close(&mut self, seat: Seat) {
        self.by_seat[seat.index()].attached = false;
    }
}
