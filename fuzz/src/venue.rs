//! A room, with what a host does for it: its time, its jobs and its replay.

use std::time::Duration;

use matchlock_core::Seat;
use matchlock_replay::{Header, Sample, Writer};
use matchlock_room::{Outbox, Room};

use crate::arena::Arena;

pub struct Venue {
    pub room: Box<dyn Room>,
    pub now: Duration,
    recording: Option<(Header, Sample, Writer<Vec<u8>>)>,
}

#[derive(Default)]
struct Sent(Vec<(Seat, Vec<u8>)>);

impl Outbox for Sent {
    fn send(&mut self, seat: Seat, packet: &[u8]) {
        self.0.push((seat, packet.to_vec()));
    }

    fn close(&mut self, _: Seat) {}
}

impl Venue {
    pub fn new(arena: &dyn Arena) -> Self {
        Self { room: arena.room(), now: Duration::ZERO, recording: None }
    }

    /// Gives the packets that the room has sent.
    pub fn tick(&mut self) -> Vec<(Seat, Vec<u8>)> {
        let mut sent = Sent::default();
        self.now = self.room.next_tick_at();
        self.room.tick(self.now, &mut sent);
        self.room.take_job().into_iter().for_each(|job| job());
        if let Some((_, sample, writer)) = &mut self.recording {
            let mut marks = Vec::new();
            if self.room.record(writer.plan(), sample, &mut marks) {
                writer.push_marked(sample, &mut marks).expect("a room's tick can be recorded");
            }
            writer.mark_all(marks).expect("a room's marks can be recorded");
        }
        sent.0
    }

    /// Unless it has started.
    pub fn start_recording(&mut self, content: &[u8]) {
        self.recording.get_or_insert_with(|| {
            let (header, plan) = self.room.replay_header(content.to_vec());
            let writer = Writer::new(Vec::new(), &header, plan).expect("a vector takes any bytes");
            (header, writer.plan().sample(), writer)
        });
    }

    pub fn into_replay(mut self) -> Option<Vec<u8>> {
        let (header, _, mut writer) = self.recording?;
        if let Some(made) = self.room.take_replay() {
            writer = writer.complete(&header, made, Vec::new()).expect("a room's own replay can be read");
        }
        let outcome = self.room.result().map(|(_, outcome)| outcome.clone());
        Some(writer.close(outcome).expect("a vector takes any bytes"))
    }
}
