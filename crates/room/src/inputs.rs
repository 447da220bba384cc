//! One seat's inputs, from their arrival to their tick.

use std::ops::Range;
use std::time::Duration;

use matchlock_core::Tick;
use matchlock_protocol::inputs::{Batch, ViewLag};
use matchlock_protocol::snapshot::InputReport;
use matchlock_wire::{Layout, Word, prefetch};

/// In seconds: how far ahead an input may be, and how long a missing one is made up for by the last.
const HORIZON: f64 = 2.0;
const REPEAT: f64 = 0.25;

/// After so long without an input, the seat goes to a bot.
pub const STAND_IN: Duration = Duration::from_secs(3);

/// The words before each record in the ring: its tick and its view lag.
const LABEL: usize = 2;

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
    width: usize,
    /// How many ticks ahead an input may be.
    horizon: u32,
    /// The three [records](Self::records), and then a ring by tick whose length is a power of two.
    words: Box<[Word]>,
    newest: Tick,
    report: Option<InputReport>,
    /// When the held input was taken up.
    held_since: Option<(Tick, ViewLag)>,
    /// The tick that it was meant for.
    meant: Tick,
}

impl InputBuffer {
    pub fn new(layout: &Layout, tick_rate: u32) -> Self {
        let (rate, width) = (f64::from(tick_rate), layout.words());
        let horizon = (HORIZON * rate) as u32;
        let words = vec![0; 3 * width + horizon.next_power_of_two() as usize * (LABEL + width)].into();
        Self { rate, width, horizon, words, newest: Tick(0), report: None, held_since: None, meant: Tick(0) }
    }

    /// For the input of this tick, and those that arrive next.
    #[inline]
    pub fn prefetch(&self, tick: Tick) {
        prefetch(&self.words[..3 * self.width]);
        [tick, self.newest + 1].into_iter().for_each(|tick| prefetch(&self.words[self.entry(tick)]));
    }

    /// Where the ring has a tick's label and record.
    #[inline]
    fn entry(&self, tick: Tick) -> Range<usize> {
        let index = tick.0 & (self.horizon.next_power_of_two() - 1);
        let start = 3 * self.width + index as usize * (LABEL + self.width);
        start..start + LABEL + self.width
    }

    /// The newest input whose tick has come; the buttons of inputs that came too late, which count once, on the next
    /// tick; and the input that is applied.
    #[inline]
    fn records(&mut self) -> [&mut [Word]; 3] {
        let (held, rest) = self.words.split_at_mut(self.width);
        let (presses, rest) = rest.split_at_mut(self.width);
        [held, presses, &mut rest[..self.width]]
    }

    /// Keeps the inputs that are new, and returns how many of them it refused. Each tick takes one input, so sending
    /// more makes nobody faster.
    pub fn insert(&mut self, batch: &Batch, layout: &Layout, arrival: &Arrival) -> u64 {
        let Some(last) = batch.newest() else { return 0 };
        let delay = arrival.acknowledged.map_or(0, |snapshot| last.since(snapshot));
        let plausible = f64::from(delay) + MAX_INTERPOLATION_TICKS + MAX_INTERPOLATION * self.rate;
        let max_lag = ViewLag::from_ticks(plausible.min(MAX_REWIND * self.rate));

        let (known, mut refused) = (self.newest, 0);
        for (tick, lag, words) in batch.iter().filter(|&(tick, ..)| tick > known) {
            if tick.since(arrival.tick) > self.horizon {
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
                let entry = self.entry(tick);
                let (label, record) = self.words[entry].split_at_mut(LABEL);
                label.copy_from_slice(&[tick.0 as Word, lag.min(max_lag).parts().into()]);
                record.copy_from_slice(words);
            } else {
                // It is applied later than it was meant, so the picture that it was aimed by is older.
                let lag = ViewLag::from_ticks(lag.ticks() + f64::from(arrival.tick.since(tick) + 1));
                self.take_late(tick, lag.min(max_lag), words, layout, arrival.tick);
            }
        }
        refused
    }

    fn take_late(&mut self, tick: Tick, lag: ViewLag, words: &[Word], layout: &Layout, now: Tick) {
        let is_recent = f64::from(now.since(tick)) <= REPEAT * self.rate;
        let [held, presses, _] = self.records();
        for (index, column) in layout.columns.iter().enumerate() {
            presses[index] |= Word::from(is_recent && column.is_button() && words[index] > held[index]);
        }
        held.copy_from_slice(words);
        (self.held_since, self.meant) = (Some((now, lag)), tick);
    }

    /// The input for a tick, or `None` if a bot should play it.
    pub fn take(&mut self, tick: Tick, layout: &Layout) -> Option<(&[Word], ViewLag)> {
        if self.was_on_time(tick) {
            let entry = self.entry(tick);
            let lag = ViewLag::from_parts(self.words[entry.start + 1] as u16);
            self.words.copy_within(entry.start + LABEL..entry.end, 0);
            (self.held_since, self.meant) = (Some((tick, lag)), tick);
        }
        let (since, lag) = self.held_since?;
        let age = f64::from(tick.since(since)) / self.rate;
        let [held, presses, applied] = self.records();
        for (index, column) in layout.columns.iter().enumerate() {
            let kept = age <= REPEAT || (column.scalar.is_angle() && column.tag.is_none());
            applied[index] = std::mem::take(&mut presses[index]) | if kept { held[index] } else { 0 };
        }
        (age <= STAND_IN.as_secs_f64()).then_some((applied, lag))
    }

    /// The newest input whose tick has come, as it was sent, with that tick.
    pub fn held(&self) -> (Tick, &[Word]) {
        (self.meant, &self.words[..self.width])
    }

    /// Whether the input that this tick took was meant for it.
    #[inline]
    pub fn was_on_time(&self, tick: Tick) -> bool {
        self.words[self.entry(tick).start] == tick.0 as Word
    }

    #[inline]
    pub fn take_report(&mut self) -> Option<InputReport> {
        self.report.take()
    }
}
