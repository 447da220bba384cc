//! One run of one contender.

use std::thread::sleep;
use std::time::{Duration, Instant};

use matchlock_bench::process::{Cores, Process};

use super::{Result, SEATS, TICK_RATE};

const JOINING_TIME: Duration = Duration::from_secs(30);

/// Covers Matchlock's countdown, and some seconds of play.
const WARM_UP: Duration = Duration::from_secs(5);

/// A run counts only if this share of its ticks, states and inputs happened.
const LEAST_WORK: f64 = 0.97;

/// A server's own totals.
#[derive(Default)]
pub struct Counts {
    /// Connected at this moment.
    pub clients: f64,
    pub match_ticks: f64,
    pub inputs: f64,
    pub states: f64,
    pub bytes_sent: f64,
    pub late_ticks: f64,
    pub deltas: f64,
    pub baseline_ticks: f64,
}

pub trait Contender: Sized {
    const NAME: &str;

    fn start(matches: usize, core: usize) -> Result<Self>;

    fn start_clients(&self, matches: usize, core: usize) -> Result<Process>;

    fn process(&self) -> &Process;

    fn counts(&mut self) -> Result<Counts>;
}

pub struct Figures {
    /// Of CPU time, for each match-tick.
    pub microseconds: f64,
    /// Each second, for one client.
    pub bytes: f64,
    /// In ticks. NaN where nothing is a delta.
    pub baseline_age: f64,
    /// In bytes, for one match.
    pub memory: f64,
}

pub fn measure<C: Contender>(matches: usize, time: Duration, cores: Cores) -> Result<Figures> {
    let mut server = C::start(matches, cores.server)?;
    let idle_memory = server.process().resident_bytes()?;
    let _clients = server.start_clients(matches, cores.clients)?;
    let clients = (matches * SEATS) as f64;
    warm_up(&mut server, clients)?;

    let (before, cpu_before, began) = (server.counts()?, server.process().cpu_time()?, Instant::now());
    sleep(time);
    let (after, cpu_after, elapsed) = (server.counts()?, server.process().cpu_time()?, began.elapsed());
    let gain = |count: fn(&Counts) -> f64| count(&after) - count(&before);
    let (ticks, due) = (gain(|it| it.match_ticks), elapsed.as_secs_f64() * f64::from(TICK_RATE));
    let work = [
        ("ticks", ticks / (due * matches as f64)),
        ("states", gain(|it| it.states) / (ticks * SEATS as f64)),
        ("inputs", gain(|it| it.inputs) / (ticks * SEATS as f64)),
    ];
    if let Some((what, share)) = work.into_iter().find(|&(_, share)| share < LEAST_WORK) {
        let (name, percent) = (C::NAME, share * 100.0);
        return Err(format!("{name}: only {percent:.0}% of the {what} happened: is the machine busy?").into());
    }
    Ok(Figures {
        microseconds: (cpu_after - cpu_before).as_secs_f64() * 1e6 / ticks,
        bytes: gain(|it| it.bytes_sent) / clients / elapsed.as_secs_f64(),
        baseline_age: gain(|it| it.baseline_ticks) / gain(|it| it.deltas),
        memory: (server.process().resident_bytes()? - idle_memory) / matches as f64,
    })
}

/// Waits until so many clients are in, and have played for a while.
pub fn warm_up<C: Contender>(server: &mut C, clients: f64) -> Result {
    let joining = Instant::now();
    while server.counts()?.clients < clients {
        if joining.elapsed() > JOINING_TIME {
            return Err(
                format!("{}: {} of {clients} clients joined", C::NAME, server.counts()?.clients).into()
            );
        }
        sleep(Duration::from_millis(100));
    }
    sleep(WARM_UP);
    Ok(())
}
