//! Allowances that are counted in memory, since every request uses them.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use matchlock_protocol::admission::PlayerId;

use super::allowance::Allowance;
use crate::clock::Time;
use crate::problem::Result;

/// While this many are using their allowance, a new one is refused.
const MAX_ASKERS: usize = 1_000_000;

const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

/// Other nodes hear of an asker once it has used this part of a burst here, at more than that part of the steady rate.
/// So an ordinary player costs no message, and neither part is much to gain from each further node.
const NOTABLE_BURST: u32 = 8;
const NOTABLE_RATE: u32 = 16;

/// An asker's number, and how often it was admitted.
pub type Use = (u64, u32);

pub trait Asker {
    fn number(self) -> u64;
}

pub struct RateLimit<Who> {
    pub(super) ledger: Ledger,
    who: PhantomData<fn(Who)>,
}

pub struct Ledger {
    pub allowance: Allowance,
    entries: Mutex<Entries>,
}

struct Entries {
    /// When each will have their whole allowance again.
    rested_at: HashMap<u64, Time>,
    swept_at: Time,
    /// In a cluster: the uses that no other node knows of, and when they will have become too slow to matter.
    untold: Option<HashMap<u64, (u32, Time)>>,
}

/// Of IPv6 it takes the /64, which is one subscriber's.
impl Asker for IpAddr {
    fn number(self) -> u64 {
        match self {
            Self::V4(address) => address.to_bits().into(),
            Self::V6(address) => (address.to_bits() >> 64) as u64,
        }
    }
}

impl Asker for PlayerId {
    fn number(self) -> u64 {
        self.0
    }
}

/// Everyone together.
impl Asker for () {
    fn number(self) -> u64 {
        0
    }
}

impl<Who: Asker> RateLimit<Who> {
    /// See [`Allowance`].
    pub fn new(what: &'static str, burst: u32, interval_ms: u64) -> Self {
        let entries = Mutex::new(Entries { rested_at: HashMap::new(), swept_at: Time(0), untold: None });
        Self {
            ledger: Ledger { allowance: Allowance::new(what, burst, interval_ms), entries },
            who: PhantomData,
        }
    }

    pub fn admit(&self, asker: Who, now: Time) -> Result {
        self.ledger.admit(asker.number(), now)
    }
}

impl Ledger {
    pub fn name(&self) -> &'static str {
        self.allowance.what
    }

    /// From now on, somebody must [take](Self::take_notable) what it gathers.
    pub fn share(&self) {
        self.entries().untold.get_or_insert_default();
    }

    /// Each use is given once at most.
    pub fn take_notable(&self, now: Time) -> Vec<Use> {
        let (mut notable, enough) = (Vec::new(), self.allowance.burst / NOTABLE_BURST);
        if let Some(untold) = &mut self.entries().untold {
            untold.retain(|&asker, &mut (count, faded_at)| {
                notable.extend((count >= enough).then_some((asker, count)));
                count < enough && faded_at > now
            });
        }
        notable
    }

    /// For what another node has admitted. It can put an asker in debt.
    pub fn charge(&self, uses: &[Use], now: Time) {
        let (mut entries, Allowance { burst, interval, .. }) = (self.swept(now), self.allowance);
        for &(asker, count) in uses {
            if entries.has_room_for(asker) {
                let rested_at = entries.rested_at.entry(asker).or_insert(now);
                *rested_at = now.max(*rested_at) + interval * count.min(2 * burst);
            }
        }
    }

    fn admit(&self, asker: u64, now: Time) -> Result {
        let mut entries = self.swept(now);
        if !entries.has_room_for(asker) {
            return Err(self.allowance.refusal(SWEEP_INTERVAL));
        }
        let rested_at = self.allowance.spend(entries.rested_at.get(&asker).copied(), now)?;
        entries.rested_at.insert(asker, rested_at);
        if let Some(untold) = entries.untold.as_mut().filter(|untold| untold.len() < MAX_ASKERS) {
            let (count, faded_at) = untold.entry(asker).or_insert((0, now));
            *count += 1;
            *faded_at = now.max(*faded_at) + self.allowance.interval * NOTABLE_RATE;
        }
        Ok(())
    }

    fn swept(&self, now: Time) -> MutexGuard<'_, Entries> {
        let mut entries = self.entries();
        if now >= entries.swept_at + SWEEP_INTERVAL {
            entries.rested_at.retain(|_, rested_at| *rested_at > now);
            entries.swept_at = now;
        }
        entries
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entries {
    fn has_room_for(&self, asker: u64) -> bool {
        self.rested_at.len() < MAX_ASKERS || self.rested_at.contains_key(&asker)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gets_a_burst_and_then_the_steady_rate() {
        let limit = RateLimit::new("calls", 10, 250);
        let allowed =
            |asker, now| (0..100).filter(|_| limit.admit(PlayerId(asker), Time(now)).is_ok()).count();
        assert_eq!([allowed(1, 0), allowed(2, 0), allowed(1, 1_000), allowed(1, 60_000)], [10, 10, 4, 10]);
    }

    /// For ten minutes an asker calls each of four nodes once every `pause` milliseconds. Returns how many calls were
    /// admitted, and how many reports that took.
    fn spread(pause: i64) -> (usize, usize) {
        let nodes = [(); 4].map(|()| RateLimit::<()>::new("calls", 200, 25).ledger);
        nodes.iter().for_each(Ledger::share);
        let (mut admitted, mut reports) = (0, 0);
        for now in (0..600_000).step_by(25).map(Time) {
            for (own, node) in nodes.iter().enumerate() {
                admitted += usize::from(now.0 % pause == 0 && node.admit(0, now).is_ok());
                let uses = if now.0 % 100 == 0 { node.take_notable(now) } else { Vec::new() };
                reports += uses.len();
                let others = nodes.iter().enumerate().filter(|&(other, _)| other != own);
                others.for_each(|(_, other)| other.charge(&uses, now));
            }
        }
        (admitted, reports)
    }

    #[test]
    fn an_asker_who_spreads_over_nodes_gets_one_allowance() {
        let one = 200 + 600 * 40;
        // No node alone would refuse either.
        for pause in [25, 75] {
            let (admitted, _) = spread(pause);
            assert!((one * 99 / 100..one * 101 / 100).contains(&admitted), "{admitted} at {pause} ms");
        }
    }

    #[test]
    fn a_modest_asker_is_never_spoken_of() {
        assert_eq!(spread(500), (4 * 1_200, 0));
    }
}
