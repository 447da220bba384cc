//! The counts that the benchmark asks for.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, process, thread};

pub struct Total(AtomicUsize);

impl Total {
    pub const fn new() -> Self {
        Self(AtomicUsize::new(0))
    }

    pub fn add(&self, count: usize) {
        self.0.fetch_add(count, Relaxed);
    }

    pub fn subtract(&self, count: usize) {
        self.0.fetch_sub(count, Relaxed);
    }
}

/// Prints the totals for each line of the standard input, and ends the process when that closes.
pub fn report<const N: usize>(totals: [&'static Total; N]) {
    thread::spawn(move || {
        for _ in io::stdin().lines().map_while(Result::ok) {
            println!("{}", totals.map(|total| total.0.load(Relaxed).to_string()).join(" "));
        }
        process::exit(0);
    });
}
