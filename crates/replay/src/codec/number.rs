//! A number as a row of questions: how many bits it has, and then those bits.

use super::range::{Bit, Coder};

const EVEN: u16 = 1 << 15;

/// Lengths from here on share their models.
const LENGTHS: usize = 16;

#[derive(Debug, Default, Clone)]
pub struct Number {
    /// Whether it is longer than so many bits.
    longer: [Bit; LENGTHS],
    /// By length: the bit after the leading one.
    second: [Bit; LENGTHS],
    negative: Bit,
}

impl Number {
    #[inline]
    pub fn unsigned(&mut self, coder: &mut impl Coder, value: u32) -> u32 {
        let (wanted, mut length) = (u32::BITS - value.leading_zeros(), 0);
        let model = |length: u32| (length as usize).min(LENGTHS - 1);
        while length < u32::BITS && coder.bit(&mut self.longer[model(length)], wanted > length) {
            length += 1;
        }
        if length < 2 {
            return length;
        }
        let is_set = |place: u32| value >> place & 1 == 1;
        let top = 2 | u32::from(coder.bit(&mut self.second[model(length)], is_set(length - 2)));
        (0..length - 2)
            .rev()
            .fold(top, |number, place| number << 1 | u32::from(coder.answer(EVEN, is_set(place))))
    }

    #[inline]
    pub fn signed(&mut self, coder: &mut impl Coder, value: i32) -> i32 {
        let size = self.unsigned(coder, value.unsigned_abs()) as i32;
        if size != 0 && coder.bit(&mut self.negative, value < 0) { size.wrapping_neg() } else { size }
    }
}
