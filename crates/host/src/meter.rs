//! Measures what a match costs a tick thread, in CPU time, which other processes do not stretch.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::system::CpuTime;

/// One thread's last second. Loads are shares of a core.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Reading {
    /// The matches that it ran, and those among them that had come to each [`Age`].
    pub matches: usize,
    pub settled: usize,
    pub mature: usize,
    /// Of one match.
    pub cost: f64,
    /// Of all its matches, by the clock, so that a starved thread shows. A flood is left out: reading it gives way to them.
    pub busy: f64,
    /// Of the whole thread.
    pub thread: f64,
    /// Of the process's other threads.
    pub rest: f64,
}

/// How much a match's ticks say of what it will cost.
#[derive(Debug, Clone, Copy)]
pub enum Age {
    New,
    /// Its players are in.
    Settled,
    /// They have had time to meet.
    Mature,
}

/// Where a tick thread shows its reading to the others.
#[derive(Default, Clone)]
pub struct Gauge(Arc<Mutex<Reading>>);

impl Gauge {
    pub fn read(&self) -> Reading {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It never waits: there is another reading in a second.
    pub fn show(&self, reading: Reading) {
        if let Ok(mut shown) = self.0.try_lock() {
            *shown = reading;
        }
    }
}

/// Some ticks: the time that they took, and the time that they played.
#[derive(Default, Clone, Copy)]
struct Ticks {
    took: Duration,
    played: Duration,
}

/// Times by the clock say only how the thread's CPU time divides.
#[derive(Default)]
pub struct Meter {
    /// By age, with those that are older.
    ticks: [Ticks; 3],
    on_junk: Duration,
    awake_before: Duration,
    cpu_before: CpuTime,
    cost: f64,
    /// The newest first.
    rests: [f64; 3],
}

impl Meter {
    #[inline]
    pub fn count_tick(&mut self, took: Duration, period: Duration, age: Age) {
        for ticks in &mut self.ticks[..=age as usize] {
            ticks.took += took;
            ticks.played += period;
        }
    }

    pub fn count_junk(&mut self, took: Duration) {
        self.on_junk += took;
    }

    /// Ends a span of about a second. `awake` and `cpu` are totals.
    pub fn read(&mut self, span: Duration, awake: Duration, cpu: CpuTime) -> Reading {
        use std::mem::{replace, take};

        let ([all, settled, mature], on_junk) = (take(&mut self.ticks), take(&mut self.on_junk));
        let (awake, before) =
            (awake - replace(&mut self.awake_before, awake), replace(&mut self.cpu_before, cpu));
        let thread = share(cpu.thread.saturating_sub(before.thread), span);
        let process = share(cpu.process.saturating_sub(before.process), span);
        let load = thread * (1.0 - share(on_junk, awake)).max(0.0);
        let busy = share(awake.saturating_sub(on_junk), span);

        let (matches, settled_matches) = (share(all.played, span), share(settled.played, span));
        let of_settled = load * share(settled.took, all.took) / settled_matches.max(1.0);
        let cost = of_settled.max(load / matches.max(1.0));
        // A rise is believed at once, and a fall by halves.
        self.cost = cost.max(cost.midpoint(self.cost));

        // The median passes over a burst, such as a crowd that signs in.
        self.rests = [(process - thread).max(0.0), self.rests[0], self.rests[1]];
        let mut rests = self.rests;
        rests.sort_unstable_by(f64::total_cmp);
        let [matches, settled, mature] =
            [matches, settled_matches, share(mature.played, span)].map(|count| count.round() as usize);
        Reading { matches, settled, mature, cost: self.cost, busy, thread, rest: rests[1] }
    }
}

fn share(part: Duration, whole: Duration) -> f64 {
    if whole.is_zero() { 0.0 } else { part.div_duration_f64(whole) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// A first second in which ten settled matches take 200 ms of CPU time, and ten new ones 50 ms.
    fn reading(clock_stretch: u32, junk: Duration) -> Reading {
        let mut meter = Meter::default();
        for (microseconds, age) in [(800, Age::Settled), (200, Age::New)].repeat(10 * 25) {
            meter.count_tick(Duration::from_micros(microseconds) * clock_stretch, SECOND / 25, age);
        }
        meter.count_junk(junk * clock_stretch);
        let thread = SECOND / 4 + junk;
        meter.read(SECOND, thread * clock_stretch, CpuTime { thread, process: thread })
    }

    #[test]
    fn a_match_costs_what_the_settled_ones_do_on_a_busy_machine_and_in_a_flood_too() {
        for reading in [reading(1, Duration::ZERO), reading(3, Duration::ZERO), reading(1, SECOND / 2)] {
            assert_eq!((reading.matches, reading.settled), (20, 10));
            assert!((reading.cost - 0.02).abs() < 1e-9, "{reading:?}");
        }
    }

    #[test]
    fn a_starved_thread_is_busy_and_a_flooded_one_is_not() {
        assert_eq!([reading(3, Duration::ZERO).busy, reading(1, SECOND / 2).busy], [0.75, 0.25]);
    }

    #[test]
    fn other_threads_count_once_their_work_lasts() {
        let mut meter = Meter::default();
        let rests = [1, 1, 1, 2, 3].map(|seconds| {
            let cpu = CpuTime { thread: Duration::ZERO, process: SECOND * seconds };
            meter.read(SECOND, Duration::ZERO, cpu).rest
        });
        assert_eq!(rests, [0.0, 0.0, 0.0, 0.0, 1.0]);
    }
}
