//! The kinds of number that a word can hold, and how floats become words.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::Word;

/// How finely a float is kept.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Precision {
    /// Every bit.
    Exact,
    /// The nearest multiple of this.
    Step(f64),
    /// Radians, wrapped to `-π..π`, with this many steps in a turn: a power of two.
    Angle(u32),
}

impl Precision {
    /// NaN becomes zero and infinities become the largest value, so a word is always a finite number.
    #[inline]
    pub fn to_word(self, value: f32) -> Word {
        match self {
            Self::Exact if value.is_nan() || value == 0.0 => 0,
            Self::Exact => value.clamp(f32::MIN, f32::MAX).to_bits() as Word,
            Self::Step(step) => nearest(f64::from(value) * (1.0 / step)) as Word,
            Self::Angle(steps) => {
                wrap(nearest(f64::from(value) * (f64::from(steps) / TAU)) as i64 as Word, angle_shift(steps))
            }
        }
    }

    #[inline]
    pub fn to_float(self, word: Word) -> f32 {
        match self {
            Self::Exact => f32::from_bits(word as u32),
            Self::Step(step) => (f64::from(word) * step) as f32,
            Self::Angle(steps) => (f64::from(word) * (TAU / f64::from(steps))) as f32,
        }
    }
}

/// Moves half a unit away from zero, so that a cast rounds. `f64::round` is a library call on plain x86-64.
#[inline]
fn nearest(value: f64) -> f64 {
    value + 0.5_f64.copysign(value)
}

#[inline]
fn angle_shift(steps: u32) -> u32 {
    Word::BITS - steps.ilog2()
}

/// Drops the top `shift` bits and keeps the sign.
#[inline]
pub(crate) fn wrap(word: Word, shift: u32) -> Word {
    (word << shift) >> shift
}

/// What one word means.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scalar {
    Bool,
    /// An integer between these bounds. A `u32` is stored by its bits.
    Int(i64, i64),
    Float(Precision),
    Tick,
    Seat,
    /// An entity's id.
    Id,
    /// Which of this many variants an enum or an option holds.
    Tag(u32),
    /// One of a segment's six words: its line's position at tick zero, then its velocity.
    Segment(u8),
}

impl Scalar {
    /// The number that a word stands for.
    #[inline]
    pub fn value(self, word: Word) -> f64 {
        match self {
            Self::Float(precision) => precision.to_float(word).into(),
            Self::Int(0, _) | Self::Tick | Self::Id => (word as u32).into(),
            _ => word.into(),
        }
    }

    /// The word nearest to a number.
    #[inline]
    pub fn word(self, value: f64) -> Word {
        match self {
            Self::Float(precision) => precision.to_word(value as f32),
            _ => nearest(value) as i64 as Word,
        }
    }

    /// The lowest and highest [`value`](Self::value) of a valid word.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Bool => (0.0, 1.0),
            Self::Int(min, max) => (min as f64, max as f64),
            Self::Float(precision @ Precision::Angle(steps)) => {
                let half = (steps / 2) as Word;
                (precision.to_float(-half).into(), precision.to_float(half - 1).into())
            }
            Self::Float(_) => (f32::MIN.into(), f32::MAX.into()),
            Self::Tick | Self::Id => (0.0, u32::MAX.into()),
            Self::Seat => (0.0, 127.0),
            Self::Tag(count) => (0.0, f64::from(count) - 1.0),
            Self::Segment(_) => (Word::MIN.into(), Word::MAX.into()),
        }
    }

    /// How many top bits a difference of two words loses: some for an angle, none for the rest.
    #[inline]
    pub fn wrap_shift(self) -> u32 {
        match self {
            Self::Float(Precision::Angle(steps)) => angle_shift(steps),
            _ => 0,
        }
    }

    pub fn is_angle(self) -> bool {
        matches!(self, Self::Float(Precision::Angle(_)))
    }
}
