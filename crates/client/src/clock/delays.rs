//! Recent delays, and how long it is worth waiting.
//!
//! A delay is split in two. Its usual level follows the last moments, so a change of route is soon believed. What
//! packets take beyond that, by jitter, loss and stalls, is remembered for longer.

use std::collections::VecDeque;

/// In seconds: how long the level and the excesses are remembered.
const LEVEL_MEMORY: f64 = 1.5;
const EXCESS_MEMORY: f64 = 12.0;

/// The level is a low quantile, which the tail of a stall does not move.
const LEVEL: f64 = 0.25;

/// In milliseconds beyond the level: the longest wait, unless a tick and a half is longer.
const PATIENCE: f64 = 70.0;

/// Samples until the excesses mean something.
const WARM: usize = 12;

pub struct Delays {
    rate: f64,
    /// In seconds, oldest first.
    recent: VecDeque<f64>,
    sorted: Vec<f64>,
    /// In milliseconds, oldest first.
    excesses: VecDeque<usize>,
    /// How many of `excesses` have each size.
    histogram: Vec<u16>,
}

impl Delays {
    pub fn new(tick_rate: u32) -> Self {
        let rate = f64::from(tick_rate);
        let histogram = vec![0; PATIENCE.max(1500.0 / rate) as usize + 1];
        Self { rate, recent: VecDeque::new(), sorted: Vec::new(), excesses: VecDeque::new(), histogram }
    }

    pub fn is_empty(&self) -> bool {
        self.recent.is_empty()
    }

    pub fn is_warm(&self) -> bool {
        self.excesses.len() > WARM
    }

    pub fn add(&mut self, delay: f64) {
        let place = |sorted: &[f64], delay: f64| sorted.partition_point(|&other| other < delay);
        let full = self.recent.len() as f64 >= LEVEL_MEMORY * self.rate;
        if let Some(oldest) = self.recent.pop_front_if(|_| full) {
            self.sorted.remove(place(&self.sorted, oldest));
        }
        self.recent.push_back(delay);
        self.sorted.insert(place(&self.sorted, delay), delay);

        let full = self.excesses.len() as f64 >= EXCESS_MEMORY * self.rate;
        if let Some(oldest) = self.excesses.pop_front_if(|_| full) {
            self.histogram[oldest] -= 1;
        }
        let excess = (((delay - self.usual()) * 1000.0) as usize).min(self.histogram.len() - 1);
        self.excesses.push_back(excess);
        self.histogram[excess] += 1;
    }

    /// In seconds. Zero before the first sample.
    pub fn usual(&self) -> f64 {
        self.sorted.get((self.sorted.len() as f64 * LEVEL) as usize).copied().unwrap_or(0.0)
    }

    /// In seconds: the delay that this share of packets stays within, as far as patience goes.
    pub fn worth_waiting(&self, share: f64) -> f64 {
        let (given_up, mut later) = ((self.excesses.len() as f64 * (1.0 - share)) as u16, 0);
        let excess = self.histogram.iter().rposition(|&count| {
            later += count;
            later > given_up
        });
        self.usual() + excess.unwrap_or(0) as f64 / 1000.0
    }
}
