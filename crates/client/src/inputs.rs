//! The player's inputs: the controls as they are, and what each recent tick took from them.

use std::collections::VecDeque;
use std::time::Duration;

use matchlock_core::{Schema, Tick};
use matchlock_protocol::inputs::{Batch, MAX_INPUTS, ViewLag};
use matchlock_wire::{BitWriter, Layout, Word};

use crate::prediction::HORIZON_SECONDS;

/// In seconds: an input that is unacknowledged after this long is too late to count, and is no longer repeated.
const USEFUL: f64 = 0.4;

/// When and how an input first left.
#[derive(Debug, Clone, Copy)]
pub struct Departure {
    pub at: Duration,
    /// The input clock's offset at that moment.
    pub offset: f64,
}

pub struct Input {
    pub tick: Tick,
    pub lag: ViewLag,
    /// Under quorum, an optional pose follows the record.
    pub words: Vec<Word>,
    pub departure: Departure,
}

pub struct Inputs {
    /// Of what is sent for a tick.
    pub width: usize,
    /// `None` until the player gives any.
    controls: Option<Vec<Word>>,
    /// The buttons that have been down since the last tick.
    presses: Vec<Word>,
    /// Of consecutive ticks.
    history: VecDeque<Input>,
    capacity: usize,
    repeated: usize,
    acknowledged: Tick,
    batch: Batch,
    trial: BitWriter,
}

impl Inputs {
    pub fn new(schema: &Schema) -> Self {
        Self {
            width: schema.input.words(),
            controls: None,
            presses: vec![0; schema.input.words()],
            history: VecDeque::new(),
            capacity: (HORIZON_SECONDS * schema.tick_rate) as usize,
            repeated: ((USEFUL * f64::from(schema.tick_rate)) as usize).min(MAX_INPUTS),
            acknowledged: Tick(0),
            batch: Batch::default(),
            trial: BitWriter::default(),
        }
    }

    /// Forgets every tick, and keeps the controls.
    pub fn restart(&mut self) {
        self.history.clear();
        self.acknowledged = Tick(0);
    }

    pub fn has_controls(&self) -> bool {
        self.controls.is_some()
    }

    /// Sets the controls to what `fill` writes, brought into range.
    pub fn set(&mut self, layout: &Layout, fill: impl FnOnce(&mut [Word])) {
        let controls = self.controls.get_or_insert_with(|| vec![0; layout.words()]);
        fill(controls);
        layout.clamp(controls);
        for ((column, press), &word) in layout.columns.iter().zip(&mut self.presses).zip(&*controls) {
            *press |= if column.is_button() { word } else { 0 };
        }
    }

    pub fn newest(&self) -> Option<Tick> {
        self.history.back().map(|input| input.tick)
    }

    /// The first tick that still needs an input, when the clock has reached `due`. After a long pause the ticks
    /// between are left out.
    pub fn first_missing(&self, due: Tick) -> Tick {
        self.newest()
            .filter(|&newest| due.since(newest) as usize <= self.repeated)
            .map_or(due, |newest| newest + 1)
    }

    /// Makes the input of a tick that is later than any before.
    pub fn take(&mut self, tick: Tick, lag: ViewLag, departure: Departure) {
        if self.newest() != Some(tick - 1) {
            self.history.clear();
        }
        let full = self.history.len() >= self.capacity;
        let mut words = self.history.pop_front_if(|_| full).map(|oldest| oldest.words).unwrap_or_default();
        words.clear();
        let controls = self.controls.iter().flatten();
        words.extend(controls.zip(&mut self.presses).map(|(word, press)| word | std::mem::take(press)));
        words.resize(self.width, 0);
        self.history.push_back(Input { tick, lag, words, departure });
    }

    /// The input of this tick, or else the closest.
    pub fn nearest(&self, tick: Tick) -> Option<&Input> {
        self.history.get(tick.since(self.history.front()?.tick) as usize).or(self.history.back())
    }

    /// The optional pose that goes with a tick's input.
    pub fn pose_mut(&mut self, tick: Tick) -> Option<&mut [Word]> {
        let index = tick.0.checked_sub(self.history.front()?.tick.0)? as usize;
        Some(&mut self.history.get_mut(index)?.words[self.presses.len()..]).filter(|pose| !pose.is_empty())
    }

    pub fn forget_poses(&mut self) {
        self.history.iter_mut().for_each(|input| input.words[self.presses.len()..].fill(0));
    }

    /// Has the next packet hold only the newest few.
    pub fn repeat_at_most(&mut self, count: usize) {
        self.acknowledged = self.newest().map_or(Tick(0), |newest| newest - count as u32);
    }

    /// Notes that the room has every input up to this tick, and returns how that one left.
    pub fn acknowledge(&mut self, tick: Tick) -> Option<Departure> {
        let departure = self.nearest(tick).filter(|input| input.tick == tick)?.departure;
        self.acknowledged = self.acknowledged.max(tick);
        Some(departure)
    }

    /// Writes the unacknowledged inputs, or the newest of them with which `out` stays within `limit` bits.
    pub fn write(&mut self, out: &mut BitWriter, layout: &Layout, limit: usize) {
        let waiting = self.history.iter().rev().take_while(|input| input.tick > self.acknowledged);
        let mut count = waiting.take(self.repeated).count();
        loop {
            let mut inputs = self.history.range(self.history.len() - count..).peekable();
            self.batch.restart(inputs.peek().map_or(Tick(0), |first| first.tick));
            inputs.for_each(|input| self.batch.push(input.lag, &input.words));
            self.trial.clear();
            self.batch.write(&mut self.trial, layout);
            let bits = self.trial.bit_len();
            if out.bit_len() + bits <= limit || count == 0 {
                return out.append(self.trial.finish(), bits);
            }
            count /= 2;
        }
    }
}
