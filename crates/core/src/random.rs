//! Random numbers that a client can repeat without knowing what else was drawn.

use std::ops::Range;

use crate::{Id, Seat, Tick};

/// Whom a random number is for: a seat, an entity's id, or any number.
#[derive(Debug, Clone, Copy)]
pub struct RandomKey(u64);

impl From<u32> for RandomKey {
    fn from(number: u32) -> Self {
        Self(number.into())
    }
}

impl From<Seat> for RandomKey {
    fn from(seat: Seat) -> Self {
        Self(1 << 32 | u64::from(seat.0))
    }
}

impl<T> From<Id<T>> for RandomKey {
    fn from(id: Id<T>) -> Self {
        Self(2 << 32 | u64::from(id.number()))
    }
}

/// A short run of random numbers, fixed by the match's seed, a tick, a key and a purpose.
///
/// Clients know the seed, so that they can predict. The generator is SplitMix64, and stays so: stored matches
/// depend on its numbers.
#[derive(Debug, Clone)]
pub struct Random(u64);

impl Random {
    #[inline]
    pub(crate) fn new(seed: u64, tick: Tick, key: RandomKey, purpose: &str) -> Self {
        let purpose =
            purpose.bytes().fold(0_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Self(
            [tick.0.into(), key.0, purpose]
                .into_iter()
                .fold(seed, |state, part: u64| Self(state).next() ^ part),
        )
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn share(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    /// Evenly from the range's start up to its end.
    #[inline]
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.share()
    }

    /// From 0 up to, but not including, `count`. Zero if `count` is.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        (((self.next() >> 32) * u64::from(count)) >> 32) as u32
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.share() < probability
    }
}
