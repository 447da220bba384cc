//! A record between two ticks.

use std::f64::consts::{PI, TAU};

use crate::scalar::wrap;
use crate::{Column, Layout, Scalar, Word};

/// A segment's position is kept to 1/256 m, and its velocity to 1/256 m a tick.
pub const SEGMENT_UNITS_PER_METRE: f64 = 256.0;

/// Where a segment is at a whole tick, along one axis.
///
/// A segment's words are its line's position at tick zero, in wrapping arithmetic. They say nothing of where the
/// flight began, so a seat that first sees it half-way learns only what it sees.
#[inline]
pub fn segment_position(at_tick_zero: Word, velocity: Word, tick: u32) -> Word {
    at_tick_zero.wrapping_add(velocity.wrapping_mul(tick as Word))
}

impl Layout {
    /// Whether the entity jumped between two records.
    #[inline]
    pub fn teleported(&self, from: &[Word], to: &[Word]) -> bool {
        self.teleports.is_some_and(|column| from[column] != to[column])
    }

    /// The value of every column, `share` of the way between two records. A share above 1 extrapolates.
    /// Fields that step keep the first record's value until the share reaches 1.
    pub fn blend(&self, from: &[Word], to: &[Word], share: f64, values: &mut [f64]) {
        let stepped = if share < 1.0 { from } else { to };
        for ((column, &word), value) in self.columns.iter().zip(stepped).zip(&mut *values) {
            *value = column.scalar.value(word);
        }
        self.for_each_moving(from, to, share, |index, value| values[index] = value);
    }

    /// Like [`blend`](Self::blend), rounded to a record.
    pub fn blend_words(&self, from: &[Word], to: &[Word], share: f64, words: &mut [Word]) {
        words.copy_from_slice(if share < 1.0 { from } else { to });
        let round = |index: usize, value| words[index] = self.columns[index].scalar.word(value);
        self.for_each_moving(from, to, share, round);
    }

    #[inline]
    fn for_each_moving(&self, from: &[Word], to: &[Word], share: f64, mut visit: impl FnMut(usize, f64)) {
        if share == 0.0 || self.teleported(from, to) {
            return;
        }
        self.linear.for_each_change(from, to, |_, index| {
            let Column { scalar, tag, bounds, .. } = self.columns[index];
            if self.same_variants(tag, from, to) {
                visit(index, between(scalar, from[index], to[index], share).clamp(bounds.0, bounds.1));
            }
        });
    }

    /// The values of one record at a tick, as a view gets them.
    pub fn values(&self, words: &[Word], tick: u32, tick_rate: u32, values: &mut Vec<f64>) {
        values.resize(words.len(), 0.0);
        self.blend(words, words, 0.0, values);
        self.place_segments(tick.into(), tick_rate, values);
    }

    /// Rounds the values from [`blend`](Self::blend) to a record.
    pub fn round(&self, values: &[f64], words: &mut [Word]) {
        for ((column, &value), word) in self.columns.iter().zip(values).zip(words) {
            *word = column.scalar.word(value);
        }
    }

    /// Turns each segment among the values from [`blend`](Self::blend) into its position at `tick` and its velocity
    /// in metres a second.
    pub fn place_segments(&self, tick: f64, tick_rate: u32, values: &mut [f64]) {
        let starts =
            self.columns.iter().enumerate().filter(|(_, column)| column.scalar == Scalar::Segment(0));
        for axis in starts.flat_map(|(first, _)| first..first + 3) {
            let velocity = values[axis + 3];
            let whole = segment_position(values[axis] as Word, velocity as Word, tick as u32);
            values[axis] = (f64::from(whole) + velocity * tick.fract()) / SEGMENT_UNITS_PER_METRE;
            values[axis + 3] = velocity * f64::from(tick_rate) / SEGMENT_UNITS_PER_METRE;
        }
    }

    fn same_variants(&self, tag: Option<usize>, from: &[Word], to: &[Word]) -> bool {
        std::iter::successors(tag, |&tag| self.columns[tag].tag).all(|tag| from[tag] == to[tag])
    }
}

fn between(scalar: Scalar, from: Word, to: Word, share: f64) -> f64 {
    let start = scalar.value(from);
    if scalar.is_angle() {
        let turn = scalar.value(wrap(to.wrapping_sub(from), scalar.wrap_shift()));
        (start + turn * share + PI).rem_euclid(TAU) - PI
    } else {
        start + (scalar.value(to) - start) * share
    }
}
