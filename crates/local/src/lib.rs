//! Internal to Matchlock: a room inside a client, for play that needs no server.

use std::sync::Arc;
use std::time::Duration;

use matchlock_client::Content;
use matchlock_core::{Authority, Game, Mode, ModeError, Schema, Seat, Setup, Terms};
use matchlock_protocol::{MemoryTransport, Transport, TransportState};
use matchlock_room::{Outbox, Room, ServerRoom};

/// Time for the client to get its world before the rules run.
const COUNTDOWN: Duration = Duration::from_millis(500);

/// The match stands still for the rest of a longer pause, as when the device slept.
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

const PLAYER: Seat = Seat(0);

/// A transport whose far end is a room, which runs whenever the transport is polled. Bots play every seat but the
/// first.
pub struct LocalMatch {
    room: Box<dyn Room>,
    client_end: MemoryTransport,
    room_end: RoomEnd,
    /// The room's time, and the client's at that moment.
    time: Duration,
    polled_at: Option<Duration>,
    packet: Vec<u8>,
}

impl LocalMatch {
    pub fn new<G: Game>(
        schema: Arc<Schema>,
        content: &Content<G>,
        mode: &str,
        name: &str,
        seed: u64,
    ) -> Result<Self, ModeError> {
        let mode = Mode::find(&G::modes(&content.value), Some(mode))?.with_authority(Authority::Server);
        let setup = Setup::<G>::new(content.value.clone(), Terms::new(&mode, G::TICK_RATE, seed, COUNTDOWN)?);
        let mut room = Box::new(ServerRoom::new(schema, setup, content.id.clone(), Duration::ZERO));
        room.attach(PLAYER, name, Duration::ZERO);
        let (client_end, room_end) = MemoryTransport::pair();
        let room_end = RoomEnd(room_end);
        Ok(Self { room, client_end, room_end, time: Duration::ZERO, polled_at: None, packet: Vec::new() })
    }

    fn deliver(&mut self) {
        while self.room_end.0.receive(&mut self.packet) {
            self.room.receive(PLAYER, &self.packet, self.time);
        }
    }
}

impl Transport for LocalMatch {
    fn poll(&mut self, now: Duration) -> TransportState {
        let passed = now.saturating_sub(self.polled_at.replace(now).unwrap_or(now));
        self.time += passed.min(LONGEST_PAUSE);
        while self.room.next_tick_at() <= self.time {
            self.room.tick(self.time, &mut self.room_end);
        }
        self.client_end.poll(now)
    }

    fn next_poll(&self) -> Option<Duration> {
        Some(self.polled_at? + self.room.next_tick_at().saturating_sub(self.time))
    }

    fn send(&mut self, packet: &[u8]) {
        self.client_end.send(packet);
        self.deliver();
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.client_end.receive(packet)
    }

    fn close(&mut self) {
        self.client_end.close();
    }
}

struct RoomEnd(MemoryTransport);

impl Outbox for RoomEnd {
    fn send(&mut self, _: Seat, packet: &[u8]) {
        self.0.send(packet);
    }

    fn close(&mut self, _: Seat) {
        self.0.close();
    }
}
