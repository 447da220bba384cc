//! Recent events, each exactly once, whether it was predicted, predicted again or only heard of.

use std::collections::VecDeque;

use matchlock_core::{Frame, Schema, Tick};
use matchlock_wire::{Layout, Scalar, Word};

/// How long a frame lists an event, in seconds, and the most that it lists.
const MEMORY: f64 = Frame::EVENT_SECONDS as f64;
const MAX_ENTRIES: usize = 4096;

/// In seconds: how far a correction may move a predicted event before it counts as another one.
const TOLERANCE: f64 = 0.3;

/// In seconds: how long a predicted event waits for the room's copy.
const PATIENCE: f64 = 15.0;

pub struct Entry {
    pub id: u32,
    /// When it is shown, on the view clock.
    pub time: f64,
    pub tick: Tick,
    pub predicted: bool,
    pub words: Vec<Word>,
    pub values: Vec<f64>,
    recorded: bool,
}

/// A predicted event that is on screen, and that the room has not confirmed.
struct Expected {
    tick: Tick,
    variant: Word,
    /// Whether the present run of predicted steps has produced it.
    produced: bool,
}

pub struct Journal {
    rate: f64,
    /// In the order of their times.
    entries: VecDeque<Entry>,
    /// The time up to which entries have left the screen. They stay away if the clock is set back.
    expired: f64,
    /// When the last event from the room is shown. They stay in order if the clock is set back.
    heard: f64,
    count: u32,
    expected: Vec<Expected>,
}

impl Journal {
    pub fn new(schema: &Schema) -> Self {
        Self {
            rate: schema.tick_rate.into(),
            entries: VecDeque::new(),
            expired: 0.0,
            heard: 0.0,
            count: 0,
            expected: Vec::new(),
        }
    }

    /// Those that are on screen at a time on the view clock, oldest first.
    pub fn recent(&mut self, time: f64) -> impl Iterator<Item = &Entry> {
        self.expired = self.expired.max(time - MEMORY * self.rate);
        let expired = self.expired;
        self.entries.iter().filter(move |entry| expired < entry.time && entry.time <= time)
    }

    /// Those up to a time on the view clock that it has not handed out before.
    pub fn unrecorded(&mut self, time: f64) -> impl Iterator<Item = &Entry> {
        let due = self.entries.iter_mut().take_while(move |entry| entry.time <= time);
        due.filter_map(|entry| (!std::mem::replace(&mut entry.recorded, true)).then_some(&*entry))
    }

    /// Takes an event from the room. `own` says that this seat's input caused it. It is shown from `time`.
    pub fn hear(&mut self, layout: &Layout, (tick, time): (Tick, f64), words: &[Word], own: bool) {
        self.heard = self.heard.max(time);
        match self.closest(tick, variant(layout, words), |_| own) {
            Some(index) => drop(self.expected.remove(index)),
            None => self.show(layout, (tick, self.heard), words, false),
        }
    }

    /// Call it before ticks are predicted again, from the snapshot of tick `known`. While the room's events are
    /// `held_up`, its silence about an earlier one does not mean that it failed to happen.
    pub fn roll_back(&mut self, known: Tick, held_up: bool) {
        self.expected.retain(|expected| f64::from(known.since(expected.tick)) < PATIENCE * self.rate);
        self.expected.iter_mut().for_each(|expected| expected.produced &= held_up && expected.tick <= known);
    }

    /// Takes an event from a predicted step. If it is new, it is shown from `time` on the view clock.
    pub fn predict(&mut self, layout: &Layout, tick: Tick, words: &[Word], time: f64) {
        let expected = Expected { tick, variant: variant(layout, words), produced: true };
        match self.closest(tick, expected.variant, |earlier| !earlier.produced) {
            Some(index) => self.expected[index] = expected,
            None => {
                self.expected.push(expected);
                self.show(layout, (tick, time), words, true);
            }
        }
    }

    fn closest(&self, tick: Tick, variant: Word, free: impl Fn(&Expected) -> bool) -> Option<usize> {
        let distance = |expected: &Expected| expected.tick.0.abs_diff(tick.0);
        let near = |expected: &Expected| f64::from(distance(expected)) <= TOLERANCE * self.rate;
        let candidates = self.expected.iter().enumerate();
        candidates
            .filter(|(_, expected)| expected.variant == variant && near(expected) && free(expected))
            .min_by_key(|(_, expected)| distance(expected))
            .map(|(index, _)| index)
    }

    fn show(&mut self, layout: &Layout, (tick, time): (Tick, f64), words: &[Word], predicted: bool) {
        // The room's events come a little before their time, so twice the memory is surely off screen.
        let (full, expired) = (self.entries.len() >= MAX_ENTRIES, time - 2.0 * MEMORY * self.rate);
        let oldest = self.entries.pop_front_if(|entry| full || entry.time < expired);
        let (mut kept, mut values) = oldest.map(|entry| (entry.words, entry.values)).unwrap_or_default();
        words.clone_into(&mut kept);
        layout.values(words, tick.0, self.rate as u32, &mut values);
        self.count = self.count.wrapping_add(1);
        let place = self.entries.partition_point(|entry| entry.time <= time);
        self.entries.insert(
            place,
            Entry { id: self.count, time, tick, predicted, words: kept, values, recorded: false },
        );
    }
}

fn variant(layout: &Layout, words: &[Word]) -> Word {
    let is_enum = layout.columns.first().is_some_and(|first| matches!(first.scalar, Scalar::Tag(_)));
    if is_enum { words[0] } else { 0 }
}
