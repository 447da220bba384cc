//! The client's two clocks. The input clock runs ahead of the room, so that inputs arrive just in time. The view
//! clock runs behind the snapshots, so that there is always a newer state to draw towards.
//!
//! A clock is an *offset*: the local time, in seconds, at which it shows tick zero.

mod delays;
mod steered;

use std::time::Duration;

use matchlock_core::Tick;

use self::delays::Delays;
use self::steered::Steered;

/// The shares that the clocks wait for. A late snapshot is extrapolated over, but a late input is a correction.
const SNAPSHOTS_IN_TIME: f64 = 0.99;
const INPUTS_IN_TIME: f64 = 0.996;

/// In seconds: added to what was measured.
const MARGIN: f64 = 0.004;

pub struct Clocks {
    /// In seconds.
    period: f64,
    view: Steered,
    /// The view offsets that would have had each snapshot just in time.
    arrivals: Delays,
    input: Steered,
    /// The input offsets that would have had each input just in time, negated so that more is worse.
    departures: Delays,
}

impl Clocks {
    pub fn new(tick_rate: u32) -> Self {
        Self {
            period: 1.0 / f64::from(tick_rate),
            view: Steered::default(),
            arrivals: Delays::new(tick_rate),
            input: Steered::default(),
            departures: Delays::new(tick_rate),
        }
    }

    /// The moment to draw, in ticks.
    pub fn view_time(&self, now: Duration) -> f64 {
        ((now.as_secs_f64() - self.view.offset(now)) / self.period).max(0.0)
    }

    /// In ticks. The input for a tick is due when this reaches it.
    pub fn input_time(&self, now: Duration) -> f64 {
        ((now.as_secs_f64() - self.input.offset(now)) / self.period).max(0.0)
    }

    pub fn input_offset(&self, now: Duration) -> f64 {
        self.input.offset(now)
    }

    /// When the input clock reaches a tick, or a little after.
    pub fn input_due(&self, tick: Tick) -> Duration {
        let due = self.input.time_of(f64::from(tick.0) * self.period);
        Duration::try_from_secs_f64(due).unwrap_or_default() + Duration::from_micros(1)
    }

    /// Notes that a snapshot after tick `known` has arrived: the picture could not have passed `known` sooner.
    pub fn snapshot_arrived(&mut self, known: Tick, now: Duration) {
        self.arrivals.add(now.as_secs_f64() - f64::from(known.0) * self.period);
        let target = self.arrivals.worth_waiting(SNAPSHOTS_IN_TIME) + MARGIN;
        self.view.steer(target, now, self.arrivals.is_warm());
    }

    /// Sets the input clock from the round trip, for as long as the room has reported on no input.
    pub fn guess_input_offset(&mut self, round_trip: Duration, now: Duration) {
        if self.departures.is_empty() {
            let newest_snapshot = self.arrivals.usual() - self.period;
            self.input.steer(newest_snapshot - round_trip.as_secs_f64() - self.period, now, false);
        }
    }

    /// Notes that an input would have been just in time at this input offset.
    pub fn input_arrived(&mut self, offset: f64, now: Duration) {
        self.departures.add(-offset);
        let early = self.departures.worth_waiting(INPUTS_IN_TIME) + MARGIN;
        // A few samples understate the jitter.
        let warm = self.departures.is_warm();
        self.input.steer(-early - if warm { 0.0 } else { self.period }, now, warm);
    }
}
