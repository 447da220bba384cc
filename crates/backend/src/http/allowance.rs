//! How often one address, account or mailbox may ask for something.

use std::fmt::Display;
use std::time::Duration;

use axum::http::StatusCode;

use crate::clock::Time;
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::service::Service;
use crate::text;

pub const SERVICE: Service = Service {
    name: "allowances",
    migrations: &[include_str!("allowance/1.sql")],
    routes: |_| {},
    records: &[],
    sweep: |_| Ok(()),
};

pub fn expire(tx: &Tx) -> Result<bool> {
    tx.delete_older("allowances", "asker", "rested", tx.now)
}

/// So many at once, and then one each `interval`.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Completes "there have been too many".
    pub(super) what: &'static str,
    pub(super) burst: u32,
    pub(super) interval: Duration,
}

impl Allowance {
    pub fn new(what: &'static str, burst: u32, interval_ms: u64) -> Self {
        Self { what, burst, interval: Duration::from_millis(interval_ms) }
    }

    /// Counts in the database, so it holds exactly on any number of nodes, with or without the bus, and after a
    /// restart. It counts only if the transaction is committed.
    pub fn admit(&self, tx: &Tx, asker: impl Display) -> Result {
        let asker: [u8; 32] = blake3::hash(format!("{}\n{asker}", self.what).as_bytes()).into();
        let rested_at =
            self.spend(tx.first("SELECT rested FROM allowances WHERE asker = ?1", &[&asker])?, tx.now)?;
        let sql = "INSERT INTO allowances VALUES (?1, ?2) ON CONFLICT (asker) DO UPDATE SET rested = ?2";
        Ok(tx.run(sql, &[&asker, &rested_at]).map(drop)?)
    }

    /// Takes and returns the time at which the asker has a whole allowance again.
    pub(super) fn spend(&self, rested_at: Option<Time>, now: Time) -> Result<Time> {
        let rested_at = rested_at.map_or(now, |time| time.max(now)) + self.interval;
        match rested_at.since(now + self.interval * self.burst) {
            Duration::ZERO => Ok(rested_at),
            wait => Err(self.refusal(wait)),
        }
    }

    pub(super) fn refusal(&self, wait: Duration) -> Problem {
        let detail = format!("there have been too many {}: try again in {}", self.what, text::span(wait));
        Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(wait)
    }
}
