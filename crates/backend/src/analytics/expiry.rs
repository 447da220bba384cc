//! Events are deleted after a time, and a pseudonym with its last.

use std::collections::BTreeSet;

use super::day::Day;
use crate::context::Tx;
use crate::problem::Result;

/// The rows that one transaction deletes.
const ROWS: u32 = 200;

/// Each with what tells its rows apart.
const TALLIES: [(&str, &str); 4] = [
    ("analytics_days", "game, day, pseudonym, exposure"),
    ("analytics_tutorials", "game, day, pseudonym"),
    ("analytics_results", "game, day, unit, map, mode, exposure, pseudonym"),
    ("analytics_samples", "game, day, device, tier, exposure, pseudonym"),
];

/// Returns whether there may be more.
pub fn expire(tx: &Tx) -> Result<bool> {
    let oldest = Day::oldest(tx.settings(), tx.now);
    // A game that is no longer served has events too. Its tallies go before its batches, by which it is found.
    let mut game = String::new();
    while let Some(next) = tx.one("SELECT min(game) FROM analytics_batches WHERE game > ?1", &[&game])? {
        game = next;
        if expire_tallies(tx, &game, oldest)? || expire_batches(tx, &game, oldest)? {
            return Ok(true);
        }
    }
    let sql = "DELETE FROM analytics_exposures
        WHERE id IN (SELECT id FROM analytics_exposures WHERE last_day < ?1 LIMIT ?2)";
    Ok(tx.run(sql, &[&oldest, &ROWS])? > 0)
}

fn expire_tallies(tx: &Tx, game: &str, oldest: Day) -> Result<bool> {
    for (table, key) in TALLIES {
        let sql = format!(
            "DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE game = ?1 AND day < ?2 LIMIT ?3)"
        );
        if tx.run(&sql, &[&game, &oldest, &ROWS])? > 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn expire_batches(tx: &Tx, game: &str, oldest: Day) -> Result<bool> {
    let sql = "DELETE FROM analytics_batches WHERE (pseudonym, serial) IN
        (SELECT pseudonym, serial FROM analytics_batches WHERE game = ?1 AND day < ?2 LIMIT ?3)
        RETURNING pseudonym";
    let pseudonyms = BTreeSet::<i64>::from_iter(tx.all(sql, &[&game, &oldest, &ROWS])?);
    for id in &pseudonyms {
        // Whatever these could be sent again would be refused as too old.
        tx.run("DELETE FROM analytics_streams WHERE pseudonym = ?1 AND day < ?2", &[id, &oldest])?;
        let sql = "DELETE FROM analytics_pseudonyms
            WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM analytics_batches WHERE pseudonym = ?1)";
        tx.run(sql, &[id])?;
    }
    Ok(!pseudonyms.is_empty())
}
