//! Which of a stream's events have come before.

use std::ops::Range;

use matchlock_store::Json;
use serde::{Deserialize, Serialize};

use super::day::Day;
use crate::context::Tx;
use crate::problem::Result;

/// Beyond this the oldest gap is given up, as a client does with what it has no room for.
const MAX_GAPS: usize = 64;

/// Runs that do not touch, in order.
#[derive(Default, Serialize, Deserialize)]
pub struct Numbers(Vec<Range<u64>>);

impl Numbers {
    pub fn load(tx: &Tx, pseudonym: i64, stream: &str) -> Result<Self> {
        let sql = "SELECT numbers FROM analytics_streams WHERE pseudonym = ?1 AND stream = ?2";
        Ok(tx.first(sql, &[&pseudonym, &stream])?.map_or_else(Self::default, |Json(numbers)| numbers))
    }

    pub fn save(&self, tx: &Tx, pseudonym: i64, stream: &str) -> Result {
        let sql = "INSERT INTO analytics_streams VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (pseudonym, stream) DO UPDATE SET numbers = ?3, day = ?4";
        Ok(tx.run(sql, &[&pseudonym, &stream, &Json(self), &Day::of(tx.now)]).map(drop)?)
    }

    pub fn has(&self, number: u64) -> bool {
        self.0.iter().any(|run| run.contains(&number))
    }

    pub fn add(&mut self, mut new: Range<u64>) {
        self.0.retain(|run| {
            let is_apart = run.end < new.start || new.end < run.start;
            if !is_apart {
                new = run.start.min(new.start)..run.end.max(new.end);
            }
            is_apart
        });
        self.0.insert(self.0.partition_point(|run| run.start < new.start), new);
        if self.0.len() > MAX_GAPS + 1 {
            self.0[0].start = self.0.remove(0).start;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn runs_in_any_order_hold_just_their_numbers() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (mut numbers, mut plain) = (Numbers::default(), BTreeSet::new());
            for _ in 0..20 {
                let first = random.u64(..100);
                let run = first..first + random.u64(1..12);
                plain.extend(run.clone());
                numbers.add(run);
            }
            assert_eq!(BTreeSet::from_iter((0..120).filter(|&it| numbers.has(it))), plain);
            assert!(numbers.0.is_sorted_by(|one, next| one.end < next.start));
        }
    }

    #[test]
    fn with_too_many_gaps_nothing_that_came_is_forgotten() {
        let mut numbers = Numbers::default();
        (0..100).for_each(|run| numbers.add(run * 2..run * 2 + 1));
        assert_eq!(numbers.0.len(), MAX_GAPS + 1);
        assert!((0..100).all(|run| numbers.has(run * 2)) && !numbers.has(197));
    }
}
