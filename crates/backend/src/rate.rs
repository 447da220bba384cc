//! Limits how often one address may ask for something.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use crate::problem::Problem;

/// While this many addresses are using their allowance, a new one is refused.
const MAX_ADDRESSES: usize = 100_000;

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

pub struct RateLimit {
    a_second: u32,
    interval: Duration,
    burst: u32,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    /// When each address will have its whole allowance again.
    rested_at: HashMap<IpAddr, Instant>,
    swept_at: Instant,
}

impl RateLimit {
    pub fn new(a_second: u32, burst: u32) -> Self {
        let ledger = Mutex::new(Ledger { rested_at: HashMap::new(), swept_at: Instant::now() });
        Self { a_second, interval: Duration::from_secs(1) / a_second, burst, ledger }
    }

    /// `what` is the plural of what is asked for.
    pub fn admit(&self, address: IpAddr, what: &str) -> Result<(), Problem> {
        self.allows(address, Instant::now()).then_some(()).ok_or_else(|| {
            let detail =
                format!("one address may ask for {} {what} a second: try again shortly", self.a_second);
            Problem::new(StatusCode::TOO_MANY_REQUESTS, detail)
        })
    }

    fn allows(&self, address: IpAddr, now: Instant) -> bool {
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        if now >= ledger.swept_at + SWEEP_INTERVAL {
            ledger.rested_at.retain(|_, rested_at| *rested_at > now);
            ledger.swept_at = now;
        }
        let subscriber = subscriber(address);
        let rested_at = match ledger.rested_at.get(&subscriber) {
            None if ledger.rested_at.len() >= MAX_ADDRESSES => return false,
            known => known.map_or(now, |&time| time.max(now)) + self.interval,
        };
        let is_allowed = rested_at <= now + self.interval * self.burst;
        if is_allowed {
            ledger.rested_at.insert(subscriber, rested_at);
        }
        is_allowed
    }
}

/// One subscriber has a whole /64 of IPv6.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(limit: &RateLimit, address: &str, now: Instant) -> usize {
        (0..100).filter(|_| limit.allows(address.parse().unwrap(), now)).count()
    }

    #[test]
    fn an_address_gets_its_burst_and_then_the_steady_rate() {
        let (limit, start) = (RateLimit::new(4, 10), Instant::now());
        assert_eq!(allowed(&limit, "192.0.2.1", start), 10);
        assert_eq!(allowed(&limit, "192.0.2.2", start), 10);
        assert_eq!(allowed(&limit, "192.0.2.1", start + Duration::from_secs(1)), 4);
        assert_eq!(allowed(&limit, "192.0.2.1", start + Duration::from_secs(60)), 10);
    }

    #[test]
    fn the_addresses_of_one_ipv6_subscriber_share_an_allowance() {
        let (limit, now) = (RateLimit::new(4, 10), Instant::now());
        assert_eq!(allowed(&limit, "2001:db8:0:1::1", now), 10);
        assert_eq!(allowed(&limit, "2001:db8:0:1::2", now), 0);
        assert_eq!(allowed(&limit, "2001:db8:0:2::1", now), 10);
    }
}
