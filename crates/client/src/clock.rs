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

/// The share of snapshots, and of inputs, that the clocks wait for.
const COVERED: f64 = 0.99;

/// In seconds: added to what was measured.
const MARGIN: f64 = 0.004;

/// Inputs leave early enough to be sent again, until at most this share is lost in every copy.
const LOST_INPUTS: f64 = 0.005;
const MAX_REPEATS: usize = 3;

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
            arrivals: Delays::default(),
            input: Steered::default(),
            departures: Delays::default(),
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
        let target = self.arrivals.bound(COVERED) + MARGIN;
        self.view.steer(target, now, self.arrivals.is_warm());
    }

    /// Sets the input clock from the round trip, for as long as the room has reported on no input.
    pub fn guess_input_offset(&mut self, round_trip: Duration, now: Duration) {
        if self.departures.is_empty() {
            let newest_snapshot = self.arrivals.bound(0.5) - self.period;
            self.input.steer(newest_snapshot - round_trip.as_secs_f64() - self.period, now, false);
        }
    }

    /// Notes that an input would have been just in time at this input offset. `loss` is that of packets going up.
    pub fn input_arrived(&mut self, offset: f64, loss: f64, now: Duration) {
        self.departures.add(-offset);
        let all_lost = std::iter::successors(Some(loss), |share| Some(share * loss)).take(MAX_REPEATS);
        let repeats = all_lost.take_while(|&share| share > LOST_INPUTS).count();
        let early = self.departures.bound(COVERED) + repeats as f64 * self.period + MARGIN;
        // A few samples understate the jitter.
        let warm = self.departures.is_warm();
        self.input.steer(-early - if warm { 0.0 } else { self.period }, now, warm);
    }
}
