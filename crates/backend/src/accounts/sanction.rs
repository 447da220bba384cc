//! A measure against a player, with a reason and perhaps an end: a ban, or a mute.

use std::time::Duration;

use matchlock_api::admin::Ban;
use matchlock_protocol::admission::PlayerId;

use crate::clock::Time;
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::text;

const LONGEST_REASON: usize = 500;

pub struct Sanction {
    /// Its columns are `player`, `reason` and `ends`.
    pub table: &'static str,
    /// As in "banned". It is the refusal's code too.
    pub state: &'static str,
}

impl Sanction {
    pub fn of(&self, tx: &Tx, player: PlayerId) -> Result<Option<Ban>> {
        let sql = format!(
            "SELECT reason, ends FROM {} WHERE player = ?1 AND (ends IS NULL OR ends > ?2)",
            self.table
        );
        let row: Option<(_, Option<Time>)> = tx.first(&sql, &[&player, &tx.now])?;
        Ok(row.map(|(reason, ends)| Ban { reason, until: ends.map(Time::seconds) }))
    }

    pub fn check(&self, tx: &Tx, player: PlayerId) -> Result {
        let Some(Ban { reason, until }) = self.of(tx, player)? else { return Ok(()) };
        let span =
            until.map(|until| format!(" for another {}", text::span(Time(until * 1000).since(tx.now))));
        let detail = format!("this account is {}{}: {reason}", self.state, span.unwrap_or_default());
        Err(Problem::forbidden(detail).code(self.state))
    }

    pub fn impose(&self, tx: &Tx, id: &str, reason: &str, seconds: Option<u32>) -> Result<PlayerId> {
        let (player, reason) = (super::find(tx, id)?, text::required("a reason", reason, LONGEST_REASON)?);
        let ends = seconds.map(|seconds| tx.now + Duration::from_secs(seconds.into()));
        let sql = format!(
            "INSERT INTO {} VALUES (?1, ?2, ?3) ON CONFLICT (player) DO UPDATE SET reason = ?2, ends = ?3",
            self.table
        );
        Ok(tx.run(&sql, &[&player, &reason, &ends]).map(|_| player)?)
    }

    pub fn lift(&self, tx: &Tx, id: &str) -> Result<PlayerId> {
        let player = super::find(tx, id)?;
        Ok(tx.run(&format!("DELETE FROM {} WHERE player = ?1", self.table), &[&player]).map(|_| player)?)
    }
}
