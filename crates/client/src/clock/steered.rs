//! A clock that reaches its target by running a little fast or slow.

use std::time::Duration;

/// How much faster or slower it runs.
const DRIFT: f64 = 0.05;

/// In seconds: an error that would take too long to drift away.
const RESET: f64 = 0.25;

#[derive(Default)]
pub struct Steered {
    /// The offset at `since`.
    start: f64,
    since: Duration,
    target: f64,
}

impl Steered {
    pub fn offset(&self, now: Duration) -> f64 {
        let reach = DRIFT * now.saturating_sub(self.since).as_secs_f64();
        self.start + (self.target - self.start).clamp(-reach, reach)
    }

    /// The local time, in seconds, at which it shows `reading`.
    pub fn time_of(&self, reading: f64) -> f64 {
        let (since, error) = (self.since.as_secs_f64(), self.target - self.start);
        let drifting = (reading + self.start - since) / (1.0 - DRIFT.copysign(error));
        if drifting * DRIFT < error.abs() { since + drifting } else { reading + self.target }
    }

    /// Unless `gently`, it jumps to the target.
    pub fn steer(&mut self, target: f64, now: Duration, gently: bool) {
        let offset = self.offset(now);
        let start = if gently && (target - offset).abs() < RESET { offset } else { target };
        *self = Self { start, since: now, target };
    }
}
