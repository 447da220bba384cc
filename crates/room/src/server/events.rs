//! One tick's events, coded once and sent to each of their witnesses.

use matchlock_core::{Emitted, Replicate, Seat, Seats, Tick};
use matchlock_protocol::message::Events;
use matchlock_wire::{Audience, BitWriter, Layout, Precision, Word};

struct Coded {
    by: Option<Seat>,
    witnesses: Seats,
    start: usize,
    bits: usize,
}

#[derive(Default)]
pub struct EventLog {
    coded: Vec<Coded>,
    records: BitWriter,
    words: Vec<Word>,
    message: BitWriter,
}

impl EventLog {
    pub fn clear(&mut self) {
        self.coded.clear();
        self.records.clear();
    }

    pub fn add<E: Replicate>(&mut self, tick: Tick, layout: &Layout, emitted: &Emitted<E>, witnesses: Seats) {
        self.words.resize(E::WORDS, 0);
        emitted.event.store(Precision::Exact, &mut self.words);
        let start = self.records.finish().len();
        layout.codec(Audience::All).write(&mut self.records, tick.0, &self.words, None);
        let witnesses = witnesses | emitted.by.map_or(Seats::NONE, Seats::only);
        self.coded.push(Coded { by: emitted.by, witnesses, start, bits: self.records.bit_len() - start * 8 });
    }

    /// Of each event, in order.
    pub fn witnesses(&self) -> impl Iterator<Item = Seats> {
        self.coded.iter().map(|event| event.witnesses)
    }

    /// The message for a seat, unless it witnessed nothing.
    pub fn message(&mut self, tick: Tick, seat: Seat) -> Option<&[u8]> {
        let mut seen = self.coded.iter().filter(|event| event.witnesses.contains(seat)).peekable();
        seen.peek()?;
        let records = self.records.finish();
        let events = seen.map(|event| (event.by == Some(seat), &records[event.start..], event.bits));
        Events::write(&mut self.message, tick, events);
        Some(self.message.finish())
    }
}
