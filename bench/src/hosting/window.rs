//! What happened between two readings of a run.

use std::time::{Duration, Instant};

use matchlock_bench::metrics::{Histogram, Metrics};

use super::contender::Contender;
use super::table::percent;
use super::{Result, TICK_RATE};

/// A window counts only if this share of its ticks, states and inputs happened.
pub const LEAST_WORK: f64 = 0.97;

/// A process that takes this share of its core is at its limit.
const FULL: f64 = 0.9;

pub const MIB: f64 = (1 << 20) as f64;

pub struct Reading {
    pub server: ServerTotals,
    pub clients: ClientTotals,
    /// Empty unless the server is Matchlock.
    pub metrics: Metrics,
    /// The bytes that the server's anonymous resident memory has gained since it was idle.
    pub memory: f64,
}

pub struct ServerTotals {
    pub at: Instant,
    pub cpu: Duration,
    /// Connected at this moment.
    pub clients: f64,
    pub match_ticks: f64,
    pub inputs: f64,
    pub states: f64,
}

/// Over all clients.
pub struct ClientTotals {
    pub at: Instant,
    pub cpu: Duration,
    /// Those that were decoded.
    pub states: f64,
    /// UDP or TCP payload that was received.
    pub bytes: f64,
    /// Dealt in Mechs.
    pub damage: f64,
    /// In the matches that are running.
    pub ticks_played: f64,
}

pub struct Window {
    pub contender: Contender,
    pub matches: f64,
    pub before: Reading,
    pub after: Reading,
}

impl Window {
    /// Fails unless the server and its clients did their work.
    pub fn checked(self) -> Result<Self> {
        match self.shortfall() {
            Some(what) => Err(format!("{}: {what}: is the machine busy?", self.contender.name()).into()),
            None => Ok(self),
        }
    }

    /// Counts the matches that Matchlock's host has taken, and not all that were asked for.
    pub fn of_running(self) -> Result<Self> {
        Ok(Self { matches: self.before.metrics.value("matches")?, ..self })
    }

    /// Whose core was full, in words.
    pub fn full_cores(&self) -> String {
        let (host, clients) = (self.server_share(), self.clients_share());
        let who = match (host >= FULL, clients >= FULL) {
            (true, true) => "both cores",
            (true, false) => "the host's core",
            (false, true) => "the clients' core",
            (false, false) => "neither core",
        };
        format!("{who} (the host took {}, and the clients {})", percent(host), percent(clients))
    }

    /// What was left undone, in words.
    pub fn shortfall(&self) -> Option<String> {
        let work = [
            ("ticks were run", self.share_of_ticks()),
            ("states were sent", self.share_of_seat_ticks(|it| it.server.states)),
            ("states were decoded", self.share_of_seat_ticks(|it| it.clients.states)),
            ("inputs arrived", self.share_of_seat_ticks(|it| it.server.inputs)),
        ];
        if let Some((what, share)) = work.into_iter().find(|&(_, share)| share < LEAST_WORK) {
            return Some(format!("only {:.0}% of the {what}", share * 100.0));
        }
        let has_risen = |name| self.metric(name).is_ok_and(|gain| gain > 0.0);
        (has_risen("replay_failures_total") || has_risen("replay_ticks_lost_total"))
            .then(|| "a part of a replay was not written".to_owned())
    }

    pub fn gain(&self, total: fn(&Reading) -> f64) -> f64 {
        total(&self.after) - total(&self.before)
    }

    /// The gain of one of Matchlock's counters.
    pub fn metric(&self, name: &str) -> Result<f64> {
        Ok(self.after.metrics.value(name)? - self.before.metrics.value(name)?)
    }

    pub fn seconds(&self) -> f64 {
        (self.after.server.at - self.before.server.at).as_secs_f64()
    }

    pub fn match_ticks(&self) -> f64 {
        self.gain(|it| it.server.match_ticks)
    }

    pub fn share_of_ticks(&self) -> f64 {
        self.match_ticks() / (self.seconds() * f64::from(TICK_RATE) * self.matches)
    }

    /// Of something that is due once for each client and tick.
    pub fn share_of_seat_ticks(&self, total: fn(&Reading) -> f64) -> f64 {
        self.gain(total) / (self.seconds() * f64::from(TICK_RATE) * self.clients())
    }

    /// Of the server's CPU time, for each match-tick.
    pub fn microseconds(&self) -> f64 {
        self.gain(|it| it.server.cpu.as_secs_f64()) * 1e6 / self.match_ticks()
    }

    /// The share of its core that the server took.
    pub fn server_share(&self) -> f64 {
        self.gain(|it| it.server.cpu.as_secs_f64()) / self.seconds()
    }

    pub fn clients_share(&self) -> f64 {
        self.gain(|it| it.clients.cpu.as_secs_f64()) / self.clients_seconds()
    }

    /// That one client received in a second.
    pub fn bytes(&self) -> f64 {
        self.gain(|it| it.clients.bytes) / self.clients() / self.clients_seconds()
    }

    /// In ticks. It is known only of Matchlock.
    pub fn baseline_age(&self) -> Option<f64> {
        Some(self.metric("baseline_ticks_total").ok()? / self.metric("deltas_total").ok()?)
    }

    /// In MiB for each match.
    pub fn memory(&self) -> f64 {
        self.after.memory / self.matches / MIB
    }

    /// For each match and minute.
    pub fn damage(&self) -> f64 {
        self.gain(|it| it.clients.damage) / self.matches / self.clients_seconds() * 60.0
    }

    /// How long the mean match had been played when the window began, in seconds.
    pub fn match_age(&self) -> f64 {
        self.before.clients.ticks_played / self.clients() / f64::from(TICK_RATE)
    }

    /// How long after they were due Matchlock's ticks began.
    pub fn lateness(&self) -> Result<Histogram> {
        self.after.metrics.histogram_since(&self.before.metrics, "tick_lateness_seconds")
    }

    fn clients(&self) -> f64 {
        self.matches * self.contender.seats() as f64
    }

    fn clients_seconds(&self) -> f64 {
        (self.after.clients.at - self.before.clients.at).as_secs_f64()
    }
}
