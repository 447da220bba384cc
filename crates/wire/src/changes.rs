//! Finds the few words in which two records differ, without a branch for each word.

use std::ops::Range;

use crate::Word;

/// The most neighbouring columns that are compared at once.
const RUN: usize = 16;

/// Whether two records of one layout differ. For so few words it is quicker than `!=`, which is a library call.
#[inline(always)]
pub fn differ(old: &[Word], new: &[Word]) -> bool {
    let Some(ends) = old.last_chunk::<4>().zip(new.last_chunk()) else {
        return old.iter().zip(new).any(|(old, new)| old != new);
    };
    ends.0 != ends.1 || old.as_chunks::<4>().0.iter().zip(new.as_chunks().0).any(|(old, new)| old != new)
}

/// A list of some of a record's columns.
#[derive(Debug, Clone, Default)]
pub struct Watch {
    runs: Vec<Range<usize>>,
}

impl Watch {
    /// Those of its columns that differ, in its own order: each one's place in the list, and the column.
    #[inline]
    pub fn for_each_change(&self, old: &[Word], new: &[Word], mut visit: impl FnMut(usize, usize)) {
        let mut first = 0;
        for run in &self.runs {
            let (old, new) = (&old[run.clone()], &new[run.clone()]);
            if differ(old, new) {
                let changed = (0..old.len()).filter(|&offset| old[offset] != new[offset]);
                changed.for_each(|offset| visit(first + offset, run.start + offset));
            }
            first += old.len();
        }
    }

    #[inline]
    pub fn sees_change(&self, old: &[Word], new: &[Word]) -> bool {
        self.runs.iter().any(|run| differ(&old[run.clone()], &new[run.clone()]))
    }

    /// Sets its columns to zero.
    #[inline]
    pub fn erase(&self, words: &mut [Word]) {
        self.runs.iter().for_each(|run| words[run.clone()].fill(0));
    }
}

impl FromIterator<usize> for Watch {
    fn from_iter<I: IntoIterator<Item = usize>>(columns: I) -> Self {
        let mut runs = Vec::<Range<usize>>::new();
        for column in columns {
            match runs.last_mut() {
                Some(run) if run.end == column && run.len() < RUN => run.end += 1,
                _ => runs.push(column..column + 1),
            }
        }
        Self { runs }
    }
}
