//! Coded records of this tick. Seats that receive the same fields against the same baseline share one.

use matchlock_core::Tick;
use matchlock_protocol::Track;
use matchlock_protocol::snapshot::{BaselineTicks, Basis};
use matchlock_wire::{Audience, BitWriter, prefetch};

use super::agenda::{Agenda, Topic};
use super::history::History;
use super::knowledge::Item;

/// How many of an entity's codings are searched. In a large match the seats have too many baselines to share.
const SEARCH: usize = 8;

/// No whole record is larger.
const MAX_RECORD_BITS: usize = 800 * 8;

/// Stands for no coding.
const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub struct Record {
    pub basis: Basis,
    pub bits: usize,
    start: usize,
}

struct Coding {
    fields: Audience,
    baseline: Option<BaselineTicks>,
    start: u32,
    bits: u32,
    /// The entity's previous coding.
    next: u32,
}

impl Coding {
    #[inline]
    fn record(&self, basis: Basis) -> Record {
        Record { basis, bits: self.bits as usize, start: self.start as usize }
    }
}

#[derive(Default)]
pub struct Records {
    /// For each topic, its newest coding.
    newest: Vec<u32>,
    codings: Vec<Coding>,
    bytes: BitWriter,
}

impl Records {
    pub fn prefetch(&self) {
        prefetch(&self.newest[..]);
        prefetch(&self.codings[..]);
        self.bytes.prefetch();
    }

    pub fn begin_tick(&mut self, agenda: &Agenda) {
        self.newest.clear();
        self.newest.reserve(agenda.topics.capacity());
        self.newest.resize(agenda.topics.len(), NONE);
        self.codings.clear();
        self.bytes.clear();
    }

    /// The present state of an item's topic, coded for its client.
    #[inline(always)]
    pub fn get(
        &mut self,
        history: &History,
        topic: &Topic,
        item: &Item,
        usual: Option<BaselineTicks>,
    ) -> Record {
        let fields = topic.fields[item.standing as usize];
        if let Basis::Delta(ticks) = item.basis {
            let ticks =
                if Some(ticks) == usual { ticks } else { cheapest(track(history, topic), ticks, usual) };
            let delta = self.coded(history, (item.topic, topic), fields, Some(ticks));
            if let Some(coding) = delta.filter(|coding| coding.bits as usize <= MAX_RECORD_BITS) {
                return coding.record(Basis::Delta(ticks));
            }
        }
        if item.basis == Basis::Gone {
            return Record { basis: Basis::Gone, bits: 0, start: 0 };
        }
        let whole = self.coded(history, (item.topic, topic), fields, None);
        whole.expect("a live entity has a state").record(Basis::Whole(item.standing))
    }

    #[inline(always)]
    pub fn copy(&self, record: Record, out: &mut BitWriter) {
        out.append_part(&self.bytes, record.start, record.bits);
    }

    /// `topic` comes with its place on the agenda. `None` if the baseline has left the history.
    #[inline(always)]
    fn coded(
        &mut self,
        history: &History,
        topic: (usize, &Topic),
        fields: Audience,
        baseline: Option<BaselineTicks>,
    ) -> Option<&Coding> {
        let mut index = self.newest[topic.0] as usize;
        for _ in 0..SEARCH {
            match self.codings.get(index) {
                Some(made) if made.baseline == baseline && made.fields == fields => {
                    return self.codings.get(index);
                }
                Some(other) => index = other.next as usize,
                None => break,
            }
        }
        self.code(history, topic, fields, baseline)
    }

    fn code(
        &mut self,
        history: &History,
        (index, topic): (usize, &Topic),
        fields: Audience,
        baseline: Option<BaselineTicks>,
    ) -> Option<&Coding> {
        let (track, start) = (track(history, topic), self.bytes.finish().len());
        let states = match baseline {
            Some(ticks) => Some(track.baseline(ticks, history.tick)?),
            None => None,
        };
        let codec = history.schema.tables[topic.table].layout.codec(fields);
        codec.write(&mut self.bytes, history.tick.0, track.newest()?, states);
        let next = std::mem::replace(&mut self.newest[index], self.codings.len() as u32);
        let (start, bits) = (start as u32, (self.bytes.bit_len() - start * 8) as u32);
        self.codings.push(Coding { fields, baseline, start, bits, next });
        self.codings.last()
    }
}

#[inline]
fn track<'a>(history: &'a History, topic: &Topic) -> &'a Track {
    &history.entities[topic.slot as usize].track
}

/// An entity that rested between its own baseline and the usual one has the same states at both, on both sides, and
/// the usual one is the shortest to name.
fn cheapest(track: &Track, own: BaselineTicks, usual: Option<BaselineTicks>) -> BaselineTicks {
    let holds = |delivered: Tick, wanted: Tick| delivered <= wanted && track.rested(delivered, wanted);
    let serves = |usual: &BaselineTicks| {
        holds(own.newest, usual.newest) && (own.newest <= usual.earlier || holds(own.earlier, usual.earlier))
    };
    usual.filter(serves).unwrap_or_else(|| match track.at(own.earlier) {
        Some(_) => own,
        None => BaselineTicks { earlier: own.newest, ..own },
    })
}
