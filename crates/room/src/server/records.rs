//! Coded records of this tick. Seats with the same standing and baseline share one.

use matchlock_core::Tick;
use matchlock_protocol::Track;
use matchlock_protocol::snapshot::{BaselineTicks, Basis};
use matchlock_wire::{Audience, Baseline, BitWriter};

use super::history::History;
use super::knowledge::{Item, Known};

/// How many of an entity's codings are searched. In a large match the seats have too many baselines to share.
const SEARCH: usize = 8;

/// No whole record is larger.
const MAX_RECORD_BITS: usize = 800 * 8;

#[derive(Debug, Clone, Copy)]
pub struct Record {
    pub basis: Basis,
    pub bits: usize,
    standing: Audience,
    start: usize,
    /// The entity's previous coding on this tick.
    next: Option<usize>,
}

#[derive(Default)]
pub struct Records {
    tick: Tick,
    /// By table and slot: the entity's newest coding, and the tick on which that was made.
    newest: Vec<Vec<(Tick, usize)>>,
    records: Vec<Record>,
    bytes: BitWriter,
}

impl Records {
    pub fn begin_tick(&mut self, history: &History) {
        self.tick = history.tick;
        self.records.clear();
        self.bytes.clear();
        self.newest.resize_with(history.tables.len(), Vec::new);
        for (newest, table) in self.newest.iter_mut().zip(&history.tables) {
            newest.resize(table.slots.len(), (Tick(0), 0));
        }
    }

    /// The entity's present state, coded for a client that knows this much of it.
    #[inline]
    pub fn get(&mut self, history: &History, item: Item, known: &Known, usual: BaselineTicks) -> Record {
        let standing = known.standing.unwrap_or(Audience::All);
        let track = &history.tables[item.table].slots[item.slot].track;
        let delta =
            known.baseline.map(|ticks| if ticks == usual { usual } else { cheapest(track, ticks, usual) });
        let record = delta.and_then(|ticks| self.coded(history, item, standing, Basis::Delta(ticks)));
        record
            .filter(|record| record.bits <= MAX_RECORD_BITS)
            .or_else(|| self.coded(history, item, standing, Basis::Whole(standing)))
            .expect("a live entity has a state")
    }

    #[inline]
    pub fn copy(&mut self, record: Record, out: &mut BitWriter) {
        out.append(&self.bytes.finish()[record.start..], record.bits);
    }

    /// `None` if the baseline has left the history.
    #[inline]
    fn coded(&mut self, history: &History, item: Item, standing: Audience, basis: Basis) -> Option<Record> {
        let newest = &mut self.newest[item.table][item.slot];
        let first = (newest.0 == self.tick).then_some(newest.1);
        let made = std::iter::successors(first, |&index| self.records[index].next).take(SEARCH);
        let same = |record: &&Record| record.basis == basis && record.standing == standing;
        if let Some(&record) = made.map(|index| &self.records[index]).find(same) {
            return Some(record);
        }

        let track = &history.tables[item.table].slots[item.slot].track;
        let baseline = match basis {
            Basis::Whole(_) => None,
            Basis::Delta(ticks) => Some::<Baseline>(track.baseline(ticks, self.tick)?),
        };
        let codec = history.schema.tables[item.table].layout.codec(standing);
        let start = self.bytes.finish().len();
        codec.write(&mut self.bytes, self.tick.0, track.newest()?, baseline);
        let record = Record { basis, standing, start, bits: self.bytes.bit_len() - start * 8, next: first };
        *newest = (self.tick, self.records.len());
        self.records.push(record);
        Some(record)
    }
}

/// An entity that rested between its own baseline and the usual one has the same states at both, on both sides, and
/// the usual one takes a single bit to name.
fn cheapest(track: &Track, own: BaselineTicks, usual: BaselineTicks) -> BaselineTicks {
    let holds = |delivered: Tick, wanted: Tick| delivered <= wanted && track.rested(delivered, wanted);
    if holds(own.newest, usual.newest) && (own.newest <= usual.earlier || holds(own.earlier, usual.earlier)) {
        usual
    } else if track.at(own.earlier).is_none() {
        BaselineTicks { earlier: own.newest, ..own }
    } else {
        own
    }
}
