//! Codes that work once. A player has one at a time for each purpose.

use std::time::Duration;

use matchlock_protocol::admission::PlayerId;

use crate::clock::{DAY, HOUR, MINUTE, Time};
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::random;

#[derive(Clone, Copy)]
pub enum Purpose {
    Transfer,
    /// A transfer code that was just used. It works again for the same device, since the reply may have been lost.
    Repeat,
    Verification,
    Reset,
}

impl Purpose {
    fn name(self) -> &'static str {
        match self {
            Self::Transfer => "transfer",
            Self::Repeat => "repeat",
            Self::Verification => "verification",
            Self::Reset => "reset",
        }
    }

    fn lifetime(self) -> Duration {
        match self {
            Self::Transfer | Self::Reset => HOUR,
            Self::Repeat => MINUTE,
            Self::Verification => DAY,
        }
    }
}

fn hash(code: &str) -> [u8; 32] {
    blake3::derive_key("matchlock 1 code", random::read_code(code).as_bytes())
}

/// Returns the code, and when it expires.
pub fn make(tx: &Tx, player: PlayerId, purpose: Purpose) -> Result<(String, Time)> {
    let code = random::spell(&random::code::<12>()?);
    keep(tx, player, purpose, &code).map(|expires| (code, expires))
}

/// Returns when it expires.
pub fn keep(tx: &Tx, player: PlayerId, purpose: Purpose, code: &str) -> Result<Time> {
    let expires = tx.now + purpose.lifetime();
    tx.run(
        "INSERT INTO codes VALUES (?1, ?2, ?3, ?4) ON CONFLICT (player, purpose) DO UPDATE SET hash = ?3, expires = ?4",
        &[&player, &purpose.name(), &hash(code), &expires],
    )?;
    Ok(expires)
}

pub fn find(tx: &Tx, code: &str, purpose: Purpose) -> Result<Option<PlayerId>> {
    let sql = "SELECT player FROM codes WHERE hash = ?1 AND purpose = ?2 AND expires > ?3";
    Ok(tx.first(sql, &[&hash(code), &purpose.name(), &tx.now])?)
}

pub fn owner(tx: &Tx, code: &str, purpose: Purpose) -> Result<PlayerId> {
    let wrong = || Problem::invalid(format!("that {} code is wrong, used or expired", purpose.name()));
    find(tx, code, purpose)?.ok_or_else(wrong)
}

pub fn redeem(tx: &Tx, code: &str, purpose: Purpose) -> Result<PlayerId> {
    let player = owner(tx, code, purpose)?;
    withdraw(tx, player, purpose).map(|()| player)
}

pub fn withdraw(tx: &Tx, player: PlayerId, purpose: Purpose) -> Result {
    Ok(tx
        .run("DELETE FROM codes WHERE player = ?1 AND purpose = ?2", &[&player, &purpose.name()])
        .map(drop)?)
}
