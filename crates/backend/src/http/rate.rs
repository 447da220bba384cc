//! Limits how often one address, account or mailbox may ask for something.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;

use crate::clock::Time;
use crate::problem::{Problem, Result};
use crate::text;

/// While this many are using their allowance, a new one is refused.
const MAX_ASKERS: usize = 1_000_000;

const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

pub struct RateLimit<Asker> {
    /// Completes "there have been too many".
    what: &'static str,
    interval: Duration,
    burst: u32,
    ledger: Mutex<Ledger<Asker>>,
}

struct Ledger<Asker> {
    /// When each will have their whole allowance again.
    rested_at: HashMap<Asker, Time>,
    swept_at: Time,
}

impl<Asker: Hash + Eq> RateLimit<Asker> {
    /// So many at once, and then one each `interval`, which is in whole milliseconds.
    pub fn new(what: &'static str, burst: u32, interval: Duration) -> Self {
        Self {
            what,
            interval,
            burst,
            ledger: Mutex::new(Ledger { rested_at: HashMap::new(), swept_at: Time(0) }),
        }
    }

    pub fn admit(&self, asker: Asker, now: Time) -> Result {
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        if now >= ledger.swept_at + SWEEP_INTERVAL {
            ledger.rested_at.retain(|_, rested_at| *rested_at > now);
            ledger.swept_at = now;
        }
        let rested_at = match ledger.rested_at.get(&asker) {
            None if ledger.rested_at.len() >= MAX_ASKERS => return Err(self.refusal(SWEEP_INTERVAL)),
            known => known.map_or(now, |&time| time.max(now)) + self.interval,
        };
        match rested_at.since(now + self.interval * self.burst) {
            Duration::ZERO => _ = ledger.rested_at.insert(asker, rested_at),
            wait => return Err(self.refusal(wait)),
        }
        Ok(())
    }

    fn refusal(&self, wait: Duration) -> Problem {
        let detail = format!("there have been too many {}: try again in {}", self.what, text::span(wait));
        Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gets_a_burst_and_then_the_steady_rate() {
        let limit = RateLimit::new("calls", 10, Duration::from_millis(250));
        let allowed = |asker, now| (0..100).filter(|_| limit.admit(asker, Time(now)).is_ok()).count();
        assert_eq!([allowed(1, 0), allowed(2, 0), allowed(1, 1_000), allowed(1, 60_000)], [10, 10, 4, 10]);
    }
}
