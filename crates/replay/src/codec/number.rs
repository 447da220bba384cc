//! Numbers. An adaptive answer costs about ten times what a plain bit does, so only those that are mostly the same, or
//! mostly next to zero, are coded by answers.

use super::range::{Bit, Coder};

/// Lengths from here on share their models.
const LENGTHS: usize = 16;

/// A number as a row of questions on how many bits it has, and then those bits.
#[derive(Debug, Default, Clone)]
pub struct Count {
    /// Whether it is longer than so many bits.
    longer: [Bit; LENGTHS],
    /// By length: the bit after the leading one.
    second: [Bit; LENGTHS],
}

impl Count {
    #[inline]
    pub fn code(&mut self, coder: &mut impl Coder, value: u32) -> u32 {
        if coder.bit(&mut self.longer[0], value > 0) { self.code_positive(coder, value) } else { 0 }
    }

    fn code_positive(&mut self, coder: &mut impl Coder, value: u32) -> u32 {
        let (wanted, mut length) = (u32::BITS - value.leading_zeros(), 1);
        let model = |length: u32| (length as usize).min(LENGTHS - 1);
        while length < u32::BITS && coder.bit(&mut self.longer[model(length)], wanted > length) {
            length += 1;
        }
        let Some(rest) = length.checked_sub(2) else { return 1 };
        let top = 2 | u32::from(coder.bit(&mut self.second[model(length)], value >> rest & 1 == 1));
        top << rest | coder.plain(value, rest)
    }
}

/// A signed number: a [`Count`] while the recent ones were tiny, and otherwise a Golomb code that fits them.
#[derive(Debug, Default, Clone)]
pub struct Number {
    /// The recent lengths in bits, as a moving mean times [`Self::SCALE`].
    length: u32,
    tiny: Count,
}

impl Number {
    const SCALE: u32 = 64;
    const TINY: u32 = Self::SCALE * 3 / 4;

    #[inline(always)]
    pub fn code(&mut self, coder: &mut impl Coder, value: i32) -> i32 {
        let folded = (value << 1 ^ value >> 31) as u32;
        let folded = match self.length {
            ..Self::TINY => self.tiny.code(coder, folded),
            length => coder.golomb(folded, ((length - Self::SCALE / 4) / Self::SCALE).min(31)),
        };
        self.length = (self.length * 7 + (u32::BITS - folded.leading_zeros()) * Self::SCALE) / 8;
        (folded >> 1) as i32 ^ -((folded & 1) as i32)
    }
}
