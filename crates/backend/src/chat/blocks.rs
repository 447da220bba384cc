//! Players whom a player does not want to hear from.

use matchlock_protocol::admission::PlayerId;

use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};

const MOST: usize = 1_000;

/// Those whom the player has blocked, the latest first.
pub fn of(tx: &Tx, player: PlayerId) -> Result<Vec<PlayerId>> {
    Ok(tx.all("SELECT other FROM blocks WHERE player = ?1 ORDER BY made DESC, other", &[&player])?)
}

/// Those who have blocked the player.
pub fn against(tx: &Tx, player: PlayerId) -> Result<Vec<PlayerId>> {
    Ok(tx.all("SELECT player FROM blocks WHERE other = ?1", &[&player])?)
}

pub fn add(tx: &Tx, player: PlayerId, other: PlayerId) -> Result {
    tx.run("INSERT INTO blocks VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING", &[&player, &other, &tx.now])?;
    if of(tx, player)?.len() > MOST {
        return Err(Problem::conflict(format!("you can block {MOST} players: unblock one first")));
    }
    pushes::notify(tx, player, Topic::Chat)
}

pub fn remove(tx: &Tx, player: PlayerId, other: PlayerId) -> Result {
    tx.run("DELETE FROM blocks WHERE player = ?1 AND other = ?2", &[&player, &other])?;
    pushes::notify(tx, player, Topic::Chat)
}

/// Refuses an approach to another player, if either has blocked the other.
pub fn check_none(tx: &Tx, player: PlayerId, other: PlayerId) -> Result {
    let cases =
        [(player, other, "you have blocked that player"), (other, player, "that player cannot be reached")];
    for (by, of, cause) in cases {
        if tx.exists("SELECT 1 FROM blocks WHERE player = ?1 AND other = ?2", &[&by, &of])? {
            return Err(Problem::forbidden(cause).code("blocked"));
        }
    }
    Ok(())
}
