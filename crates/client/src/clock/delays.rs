//! Recent delays, and how long it is worth waiting.

const WINDOW: usize = 192;

/// Samples until the bounds mean something.
const WARM: usize = 12;

/// Sorting is put off until this many new samples have come.
const SORT_EVERY: usize = 4;

/// In seconds past the median. Anything later is a stall, which no buffer that a player would accept can hide.
const PATIENCE: f64 = 0.11;

#[derive(Default)]
pub struct Delays {
    /// A ring, in seconds.
    samples: Vec<f64>,
    added: usize,
    /// Without the stalls.
    sorted: Vec<f64>,
}

impl Delays {
    pub fn is_empty(&self) -> bool {
        self.added == 0
    }

    pub fn is_warm(&self) -> bool {
        self.added > WARM
    }

    pub fn add(&mut self, delay: f64) {
        match self.samples.get_mut(self.added % WINDOW) {
            Some(oldest) => *oldest = delay,
            None => self.samples.push(delay),
        }
        self.added += 1;
        if !self.is_warm() || self.added.is_multiple_of(SORT_EVERY) {
            self.sorted.clone_from(&self.samples);
            self.sorted.sort_unstable_by(f64::total_cmp);
            let stall = self.sorted[(self.sorted.len() - 1) / 2] + PATIENCE;
            self.sorted.truncate(self.sorted.partition_point(|&delay| delay <= stall));
        }
    }

    /// The delay that this share of the samples stays within. Zero if there are none.
    pub fn bound(&self, share: f64) -> f64 {
        let last = self.sorted.len().saturating_sub(1);
        self.sorted.get((last as f64 * share + 0.5) as usize).copied().unwrap_or(0.0)
    }
}
