//! A leaderboard.
//!
//! A rank is one more than the number of higher scores. Counting those one by one would take a million steps at the
//! bottom of a large board. So they are also counted in buckets of five sizes, each 2,048 times the last, and a rank is
//! the sum of fewer than 2,048 buckets of each size.
//!
//! Any two matches would meet in those buckets, and could not be paid at once. So a match only notes its changes. A job
//! adds them to the buckets, and a rank counts those that it has not yet.

use std::collections::BTreeMap;

use matchlock_api::MAX_AMOUNT;
use matchlock_api::leagues::LEAGUE_BOARD;
use matchlock_protocol::admission::PlayerId;
use serde::{Deserialize, Serialize};

use crate::catalog::Listing;
use crate::context::Tx;
use crate::problem::Result;

const SHIFTS: [u8; 5] = [0, 11, 22, 33, 44];
const LAST_SIBLING: i64 = (1 << 11) - 1;

pub struct Board(String);

/// A place in a board's order.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    pub score: i64,
    earliness: i64,
    player: i64,
}

impl Entry {
    const TOP: Self = Self { score: i64::MAX, earliness: 0, player: 0 };

    pub fn id(&self) -> PlayerId {
        PlayerId(self.player.cast_unsigned())
    }

    fn from_row((score, earliness, player): (i64, i64, i64)) -> Self {
        Self { score, earliness, player }
    }
}

/// Takes a player off every board.
pub fn forget(tx: &Tx, player: PlayerId) -> Result {
    let rows = tx.all("DELETE FROM scores WHERE player = ?1 RETURNING board, score", &[&player])?;
    rows.into_iter().try_for_each(|(board, score)| Board(board).recount(tx, Some(score), None))
}

/// Moves the changes that have been noted into the buckets.
pub fn count_changes(tx: &Tx) -> Result {
    if !tx.exists("SELECT 1 FROM score_changes LIMIT 1", &[])? {
        return Ok(());
    }
    tx.require_write()?;
    let mut boards = BTreeMap::<String, BTreeMap<_, i64>>::new();
    for (board, score, change) in
        tx.all::<(_, i64, i64)>("DELETE FROM score_changes RETURNING board, score, change", &[])?
    {
        let buckets = boards.entry(board).or_default();
        SHIFTS.into_iter().for_each(|shift| *buckets.entry((shift, score >> shift)).or_default() += change);
    }
    for (board, buckets) in boards.into_iter().map(|(name, buckets)| (Board(name), buckets)) {
        for ((shift, bucket), change) in buckets.into_iter().filter(|&(_, change)| change != 0) {
            board.add_to_bucket(tx, shift, bucket, change)?;
        }
    }
    Ok(())
}

impl Board {
    pub fn named(game: &Listing, id: &str) -> Self {
        Self(format!("{}/{id}", game.name))
    }

    pub fn league(game: &Listing, season: u32) -> Self {
        Self::named(game, &format!("{LEAGUE_BOARD}/{season}"))
    }

    pub fn entry(&self, tx: &Tx, player: PlayerId) -> Result<Option<Entry>> {
        let sql = "SELECT score, earliness, player FROM scores WHERE player = ?1 AND board = ?2";
        Ok(tx.first(sql, &[&player, &self.0])?.map(Entry::from_row))
    }

    pub fn score(&self, tx: &Tx, player: PlayerId) -> Result<Option<i64>> {
        Ok(self.entry(tx, player)?.map(|entry| entry.score))
    }

    /// Returns the score as it is kept, which is never below zero. One that stays the same keeps its place among ties.
    pub fn set(&self, tx: &Tx, player: PlayerId, score: i64) -> Result<i64> {
        let (before, score) = (self.score(tx, player)?, score.clamp(0, MAX_AMOUNT));
        if before != Some(score) {
            tx.run(
                "INSERT INTO scores VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT (player, board) DO UPDATE SET score = ?3, earliness = ?4",
                &[&player, &self.0, &score, &-tx.now.0],
            )?;
            self.recount(tx, before, Some(score))?;
        }
        Ok(score)
    }

    fn recount(&self, tx: &Tx, before: Option<i64>, after: Option<i64>) -> Result {
        for (score, change) in before.zip(Some(-1_i64)).into_iter().chain(after.zip(Some(1))) {
            tx.run("INSERT INTO score_changes VALUES (?1, ?2, ?3)", &[&self.0, &score, &change])?;
        }
        Ok(())
    }

    /// An empty one is deleted, or every score that anyone has ever had would keep a row.
    fn add_to_bucket(&self, tx: &Tx, shift: u8, bucket: i64, change: i64) -> Result {
        let count: i64 = tx.one(
            "INSERT INTO score_counts VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (board, shift, bucket) DO UPDATE SET count = score_counts.count + ?4 RETURNING count",
            &[&self.0, &shift, &bucket, &change],
        )?;
        if count == 0 {
            let sql = "DELETE FROM score_counts WHERE board = ?1 AND shift = ?2 AND bucket = ?3";
            tx.run(sql, &[&self.0, &shift, &bucket])?;
        }
        Ok(())
    }

    fn count(&self, tx: &Tx, shift: u8, first: i64, last: i64) -> Result<i64> {
        let sql = "SELECT CAST(coalesce(sum(count), 0) AS BIGINT) FROM score_counts
            WHERE board = ?1 AND shift = ?2 AND bucket BETWEEN ?3 AND ?4";
        Ok(tx.one(sql, &[&self.0, &shift, &first, &last])?)
    }

    /// How many more scores lie in this range than the buckets say.
    fn uncounted(&self, tx: &Tx, lowest: i64, highest: i64) -> Result<i64> {
        let sql = "SELECT CAST(coalesce(sum(change), 0) AS BIGINT) FROM score_changes
            WHERE board = ?1 AND score BETWEEN ?2 AND ?3";
        Ok(tx.one(sql, &[&self.0, &lowest, &highest])?)
    }

    pub fn rank_of(&self, tx: &Tx, score: i64) -> Result<i64> {
        let higher = |shift| self.count(tx, shift, (score >> shift) + 1, (score >> shift) | LAST_SIBLING);
        Ok(1 + SHIFTS.into_iter().map(higher).sum::<Result<i64>>()?
            + self.uncounted(tx, score + 1, i64::MAX)?)
    }

    /// Those of entries that follow each other on the board.
    pub fn ranks(&self, tx: &Tx, entries: &[Entry]) -> Result<Vec<i64>> {
        let mut ranks = Vec::with_capacity(entries.len());
        for tied in entries.chunk_by(|a, b| a.score == b.score) {
            let rank = match ranks.last().zip(entries[..ranks.len()].last()) {
                Some((rank, &Entry { score, .. })) => {
                    rank + self.count(tx, 0, score, score)? + self.uncounted(tx, score, score)?
                }
                None => self.rank_of(tx, tied[0].score)?,
            };
            ranks.extend(tied.iter().map(|_| rank));
        }
        Ok(ranks)
    }

    /// The next after an entry, or from the top.
    pub fn below(&self, tx: &Tx, entry: Option<Entry>, limit: u32) -> Result<Vec<Entry>> {
        let sql = "SELECT score, earliness, player FROM scores
            WHERE board = ?1 AND (score, earliness, player) < (?2, ?3, ?4)
            ORDER BY score DESC, earliness DESC, player DESC LIMIT ?5";
        self.beside(tx, sql, entry.unwrap_or(Entry::TOP), limit)
    }

    /// The last before an entry, in the board's order.
    pub fn above(&self, tx: &Tx, entry: Entry, limit: u32) -> Result<Vec<Entry>> {
        let sql = "SELECT score, earliness, player FROM scores
            WHERE board = ?1 AND (score, earliness, player) > (?2, ?3, ?4)
            ORDER BY score, earliness, player LIMIT ?5";
        Ok(self.beside(tx, sql, entry, limit)?.into_iter().rev().collect())
    }

    fn beside(&self, tx: &Tx, sql: &str, entry: Entry, limit: u32) -> Result<Vec<Entry>> {
        let rows = tx.all(sql, &[&self.0, &entry.score, &entry.earliness, &entry.player, &limit])?;
        Ok(rows.into_iter().map(Entry::from_row).collect())
    }
}
