//! A seat whose link is real, but which is played by a team-mate's picture. It decrypts and acknowledges each snapshot,
//! and decodes only its header. So one core holds the clients of a host that is full.

use std::collections::VecDeque;
use std::time::Duration;

use matchlock::{Replicate, Schema, Seat, Tick};
use matchlock_protocol::inputs::{Batch, ViewLag};
use matchlock_protocol::{Channel, Hello, Packet, Transport, TransportState, lockstep, snapshot};
use matchlock_wire::{BitWriter, Precision, Word};
use mechs::Input;

use super::link::Link;

/// As a real client's at 100 ms: the inputs in a packet, and their view lag in ticks.
const UNACKNOWLEDGED: usize = 4;
const VIEW_LAG: f64 = 5.5;

pub struct Mate {
    pub seat: Seat,
    pub link: Link,
    pub snapshots: u64,
    channel: Channel,
    /// Of the newest snapshot.
    tick: Tick,
    inputs: VecDeque<[Word; Input::WORDS]>,
}

/// Working space, which the mates of a team share.
#[derive(Default)]
pub struct Spare {
    bytes: Vec<u8>,
    batch: Batch,
    packet: BitWriter,
}

impl Mate {
    pub fn new(seat: Seat, link: Link) -> Self {
        let (snapshots, channel, tick, inputs) = Default::default();
        Self { seat, link: link.polled_once_a_tick(), snapshots, channel, tick, inputs }
    }

    /// Takes in what has come, and sends the input of the next tick.
    pub fn update(
        &mut self,
        schema: &Schema,
        (tick, input): (Tick, Input),
        now: Duration,
        spare: &mut Spare,
    ) {
        let state = self.link.poll(now);
        while self.link.receive(&mut spare.bytes) {
            self.acknowledge(&spare.bytes, now);
        }
        while self.channel.pop(&mut spare.bytes) {}
        if self.channel.received().newest() > 0 {
            self.send(schema, (tick, input), now, spare);
        } else if matches!(state, TransportState::Open) {
            self.link.send(&Hello::new(schema.compatibility).to_packet());
        }
    }

    fn acknowledge(&mut self, packet: &[u8], now: Duration) -> Option<()> {
        let Packet::Data(mut body) = Packet::parse(packet).ok()? else { return None };
        let incoming = self.channel.open(&mut body).ok()?;
        if !lockstep::Header::is_absent(&body) {
            self.tick = snapshot::Header::read(&mut body, self.tick).ok()?.tick;
            self.snapshots += 1;
        }
        self.channel.accept(incoming, now);
        Some(())
    }

    fn send(&mut self, schema: &Schema, (tick, input): (Tick, Input), now: Duration, spare: &mut Spare) {
        let mut words = [0; Input::WORDS];
        input.store(Precision::Exact, &mut words);
        schema.input.clamp(&mut words);
        if self.inputs.len() == UNACKNOWLEDGED {
            self.inputs.pop_front();
        }
        self.inputs.push_back(words);

        spare.batch.restart(tick + 1 - self.inputs.len() as u32);
        self.inputs.iter().for_each(|words| spare.batch.push(ViewLag::from_ticks(VIEW_LAG), words));
        self.channel.begin(&mut spare.packet, now, 0);
        spare.batch.write(&mut spare.packet, &schema.input);
        self.link.send(spare.packet.finish());
    }
}
