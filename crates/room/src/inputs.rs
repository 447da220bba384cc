//! One seat's inputs, from their arrival to their tick.

use matchlock_core::Tick;
use matchlock_protocol::inputs::{Batch, ViewLag};
use matchlock_protocol::snapshot::InputReport;
use matchlock_wire::{Layout, Word};

/// In seconds: how far ahead an input may be; how long a missing one is made up for by the last; and when the seat
/// goes to a bot.
const HORIZON: f64 = 2.0;
const REPEAT: f64 = 0.25;
pub const STAND_IN: f64 = 3.0;

/// In seconds: the furthest rewind, and how far a screen may be behind the newest snapshot that its client has.
pub const MAX_REWIND: f64 = 0.4;
const MAX_INTERPOLATION: f64 = 0.1;
const MAX_INTERPOLATION_TICKS: f64 = 3.0;

/// When a packet came.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The last tick that has run.
    pub tick: Tick,
    /// The time on the match's clock, in ticks.
    pub time: f64,
    /// The newest snapshot that the client had.
    pub acknowledged: Option<Tick>,
}

pub struct InputBuffer {
    rate: f64,
    /// A ring by tick. `words` has a record for each entry.
    waiting: Vec<(Tick, ViewLag)>,
    words: Vec<Word>,
    newest: Tick,
    report: Option<InputReport>,
    /// The newest input whose tick has come, and when it was taken up.
    held: Vec<Word>,
    held_since: Option<(Tick, ViewLag)>,
    /// The tick that it was meant for.
    meant: Tick,
    /// Buttons of inputs that came too late. They count once, on the next tick.
    presses: Vec<Word>,
    applied: Vec<Word>,
}

impl InputBuffer {
    pub fn new(layout: &Layout, tick_rate: u32) -> Self {
        let (rate, width) = (f64::from(tick_rate), layout.words());
        let capacity = (HORIZON * rate) as usize;
        Self {
            rate,
            waiting: vec![(Tick(0), ViewLag::default()); capacity],
            words: vec![0; capacity * width],
            newest: Tick(0),
            report: None,
            held: vec![0; width],
            held_since: None,
            meant: Tick(0),
            presses: vec![0; width],
            applied: vec![0; width],
        }
    }

    /// Keeps the inputs that are new, and returns how many of them it refused. Each tick takes one input, so sending
    /// more makes nobody faster.
    pub fn insert(&mut self, batch: &Batch, layout: &Layout, arrival: &Arrival) -> u64 {
        let Some((last, ..)) = batch.iter().last() else { return 0 };
        let delay = arrival.acknowledged.map_or(0, |snapshot| last.since(snapshot));
        let plausible = f64::from(delay) + MAX_INTERPOLATION_TICKS + MAX_INTERPOLATION * self.rate;
        let max_lag = ViewLag::from_ticks(plausible.min(MAX_REWIND * self.rate));

        let (known, mut refused) = (self.newest, 0);
        for (tick, lag, words) in batch.iter().filter(|&(tick, ..)| tick > known) {
            if tick.since(arrival.tick) as usize > self.waiting.len() {
                refused += 1;
                continue;
            }
            self.newest = tick;
            let lead_ms = ((f64::from(tick.0) - arrival.time) * 1000.0 / self.rate).floor() as i32;
            let least =
                self.report.map_or(lead_ms, |last| last.lead_ms.saturating_sub_unsigned(last.shortfall_ms));
            self.report = Some(InputReport {
                newest: tick,
                lead_ms,
                shortfall_ms: lead_ms.abs_diff(least.min(lead_ms)),
            });
            if layout.check(words).is_err() {
                refused += 1;
            } else if tick > arrival.tick {
                let index = tick.0 as usize % self.waiting.len();
                self.waiting[index] = (tick, lag.min(max_lag));
                self.words[index * words.len()..][..words.len()].copy_from_slice(words);
            } else {
                // It is applied later than it was meant, so the picture that it was aimed by is older.
                let lag = ViewLag::from_ticks(lag.ticks() + f64::from(arrival.tick.since(tick) + 1));
                self.take_late(tick, lag.min(max_lag), words, layout, arrival.tick);
            }
        }
        refused
    }

    fn take_late(&mut self, tick: Tick, lag: ViewLag, words: &[Word], layout: &Layout, now: Tick) {
        if f64::from(now.since(tick)) <= REPEAT * self.rate {
            for (index, column) in layout.columns.iter().enumerate() {
                self.presses[index] |= Word::from(column.is_button() && words[index] > self.held[index]);
            }
        }
        self.held.copy_from_slice(words);
        (self.held_since, self.meant) = (Some((now, lag)), tick);
    }

    /// The input for a tick, or `None` if a bot should play it.
    pub fn take(&mut self, tick: Tick, layout: &Layout) -> Option<(&[Word], ViewLag)> {
        let (index, width) = (tick.0 as usize % self.waiting.len(), self.held.len());
        if self.waiting[index].0 == tick {
            self.held.copy_from_slice(&self.words[index * width..][..width]);
            (self.held_since, self.meant) = (Some(self.waiting[index]), tick);
        }
        let (since, lag) = self.held_since?;
        let age = f64::from(tick.since(since)) / self.rate;
        for (index, column) in layout.columns.iter().enumerate() {
            let kept = age <= REPEAT || (column.scalar.is_angle() && column.tag.is_none());
            self.applied[index] =
                std::mem::take(&mut self.presses[index]) | if kept { self.held[index] } else { 0 };
        }
        (age <= STAND_IN).then_some((&self.applied, lag))
    }

    /// The newest input whose tick has come, as it was sent, with that tick.
    pub fn held(&self) -> (Tick, &[Word]) {
        (self.meant, &self.held)
    }

    /// Whether the input that this tick took was meant for it.
    pub fn was_on_time(&self, tick: Tick) -> bool {
        self.waiting[tick.0 as usize % self.waiting.len()].0 == tick
    }

    pub fn take_report(&mut self) -> Option<InputReport> {
        self.report.take()
    }
}
