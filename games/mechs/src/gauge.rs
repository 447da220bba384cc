//! A level that rises or falls steadily, and costs bytes only when its rate changes.

use matchlock::{Game, Replicate, Tick};

use crate::Mechs;

/// A share from 0 to 1: `level + rate * seconds`, where `seconds` have passed since the tick `since`.
#[derive(Debug, Default, Clone, Copy, PartialEq, Replicate)]
pub struct Gauge {
    #[replicate(interpolate = step)]
    pub level: f32,
    /// The change in a second.
    #[replicate(interpolate = step)]
    pub rate: f32,
    pub since: Tick,
}

impl Gauge {
    pub const EMPTY: Self = Self { level: 0.0, rate: 0.0, since: Tick(0) };
    pub const FULL: Self = Self { level: 1.0, ..Self::EMPTY };

    pub fn at(&self, tick: Tick) -> f32 {
        let seconds = tick.since(self.since) as f32 / Mechs::TICK_RATE as f32;
        (self.level + self.rate * seconds).clamp(0.0, 1.0)
    }

    /// Goes on from where it stands at `tick`, at another rate.
    pub fn set_rate(&mut self, rate: f32, tick: Tick) {
        if rate != self.rate {
            *self = Self { level: self.at(tick), rate, since: tick };
        }
    }
}
