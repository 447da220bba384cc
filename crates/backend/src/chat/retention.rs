//! Messages are deleted after a time, and channels once nothing is left in them.

use super::Name;
use crate::context::Tx;
use crate::problem::Result;

const BATCH: u32 = 1_000;

/// Returns whether there may be more.
pub fn expire(tx: &Tx) -> Result<bool> {
    let expired = tx.now - tx.settings().chat_retention;
    let sql = "DELETE FROM messages
        WHERE (channel, number) IN (SELECT channel, number FROM messages WHERE sent < ?1 ORDER BY sent LIMIT ?2)";
    if tx.run(sql, &[&expired, &BATCH])? > 0 {
        return Ok(true);
    }
    let silent: Vec<Name> =
        tx.all("SELECT name FROM channels WHERE updated < ?1 LIMIT ?2", &[&expired, &BATCH])?;
    for channel in &silent {
        tx.run("DELETE FROM chat_members WHERE channel = ?1 AND last IS NOT NULL", &[channel])?;
        tx.run("UPDATE channels SET updated = NULL WHERE name = ?1", &[channel])?;
        drop_if_unused(tx, channel)?;
    }
    Ok(!silent.is_empty())
}

/// While anyone can read it, it keeps its count, or their last id would be ahead of it.
pub fn drop_if_unused(tx: &Tx, channel: &Name) -> Result {
    let sql = "DELETE FROM channels
        WHERE name = ?1 AND updated IS NULL AND NOT EXISTS (SELECT 1 FROM chat_members WHERE channel = ?1)";
    if channel.is_public() { Ok(()) } else { Ok(tx.run(sql, &[channel]).map(drop)?) }
}
