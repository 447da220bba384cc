//! Bit packing, least significant bit first.

use crate::prefetch;

/// Bytes that are not what the reader expects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("malformed data: {0}")]
pub struct Malformed(pub &'static str);

const TOO_LARGE: Malformed = Malformed("a number is cut or too large");

/// The most bits that one write or one look takes: eight bytes hold them from any bit on.
const STRIDE: u32 = 56;

/// [`BitWriter::near`] counts up to this in unary.
const NEAR_STEPS: u32 = 4;

/// Packs numbers into bytes. Clearing keeps the buffer, so a reused writer does not allocate.
#[derive(Debug, Default, Clone)]
pub struct BitWriter {
    /// Every write stores eight bytes, which spares it a branch that no processor could foresee.
    bytes: Vec<u8>,
    position: usize,
    /// The bits of the unfinished byte.
    pending: u64,
}

impl BitWriter {
    #[inline]
    pub fn clear(&mut self) {
        (self.position, self.pending) = (0, 0);
    }

    #[inline]
    pub fn bit_len(&self) -> usize {
        self.position
    }

    /// For as much as it holds now.
    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.bytes[..self.position.div_ceil(8)]);
    }

    /// `value` has no bits beyond `count`, which is at most [`STRIDE`].
    #[inline(always)]
    fn put(&mut self, value: u64, count: u32) {
        let (start, used) = (self.position / 8, self.position as u32 % 8);
        let word = self.pending | value << used;
        self.pending = word >> ((used + count) & !7);
        self.position += count as usize;
        match self.bytes.get_mut(start..start + 8) {
            Some(bytes) => bytes.copy_from_slice(&word.to_le_bytes()),
            None => self.grow(start, word),
        }
    }

    #[cold]
    fn grow(&mut self, start: usize, word: u64) {
        self.bytes.resize(self.bytes.len().max(32) * 2, 0);
        self.bytes[start..start + 8].copy_from_slice(&word.to_le_bytes());
    }

    /// Takes back all that follows the first `count` bits.
    pub fn truncate(&mut self, count: usize) {
        let byte = self.bytes.get(count / 8).copied().unwrap_or(0);
        (self.position, self.pending) = (count / 8 * 8, 0);
        self.bits(byte.into(), count as u32 % 8);
    }

    /// Writes the low `count` bits of `value`, at most 32.
    #[inline]
    pub fn bits(&mut self, value: u32, count: u32) {
        self.put(low(value.into(), count), count);
    }

    #[inline]
    pub fn flag(&mut self, value: bool) {
        self.bits(value.into(), 1);
    }

    /// An exponential Golomb code: `order + 1` bits below `2^order`, and two more for each doubling.
    #[inline]
    pub fn small(&mut self, value: u32, order: u32) {
        let shifted = u64::from(value) + (1 << order);
        let width = shifted.ilog2();
        let zeros = width - order;
        if zeros + width < STRIDE {
            self.put((low(shifted, width) << 1 | 1) << zeros, zeros + 1 + width);
        } else {
            self.put(1 << zeros, zeros + 1);
            self.put(low(shifted, width), width);
        }
    }

    #[inline]
    pub fn small_signed(&mut self, value: i32, order: u32) {
        self.small(zigzag(value), order);
    }

    /// A Rice code, for a number that is seldom far beyond `2^order`: `order + 1` bits, and one more for each multiple
    /// of that. Past four it goes on as [`small`](Self::small).
    #[inline(always)]
    pub fn near(&mut self, value: i32, order: u32) {
        let folded = zigzag(value);
        let steps = folded >> order;
        if steps < NEAR_STEPS {
            self.put((low(folded.into(), order) << 1 | 1) << steps, steps + 1 + order);
        } else {
            self.put(0, NEAR_STEPS);
            self.small(folded - (NEAR_STEPS << order), order + 2);
        }
    }

    /// A code for numbers of unknown size: four bits of length, then the number.
    #[inline]
    pub fn large(&mut self, value: u32) {
        let class = (u32::BITS - value.leading_zeros()).div_ceil(2).min(15);
        self.put(u64::from(value) << 4 | u64::from(class), 4 + large_width(class));
    }

    #[inline]
    pub fn large_signed(&mut self, value: i32) {
        self.large(zigzag(value));
    }

    /// Copies the first `count` bits of `bytes`.
    #[inline]
    pub fn append(&mut self, mut bytes: &[u8], mut count: usize) {
        while count > STRIDE as usize {
            self.put(low(first_word(bytes), STRIDE), STRIDE);
            (bytes, count) = (&bytes[STRIDE as usize / 8..], count - STRIDE as usize);
        }
        self.put(low(first_word(bytes), count as u32), count as u32);
    }

    /// Copies `count` bits of another writer, from one of its bytes on.
    #[inline(always)]
    pub fn append_part(&mut self, other: &Self, start: usize, count: usize) {
        match other.bytes[start..].first_chunk() {
            Some(&chunk) if count <= STRIDE as usize => {
                self.put(low(u64::from_le_bytes(chunk), count as u32), count as u32);
            }
            _ => self.append(&other.bytes[start..], count),
        }
    }

    /// Pads to a whole byte and returns everything written. Writing may go on afterwards.
    #[inline]
    pub fn finish(&mut self) -> &[u8] {
        (self.position, self.pending) = (self.position.next_multiple_of(8), 0);
        &self.bytes[..self.position / 8]
    }
}

/// Reads what a [`BitWriter`] wrote. No input makes it panic.
#[derive(Debug, Clone)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
    /// The last eight bytes. If there are fewer, zeros go before them.
    end: u64,
}

impl<'a> BitReader<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        let end = match bytes.last_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk),
            None => bytes.iter().fold(0, |word, &byte| word >> 8 | u64::from(byte) << 56),
        };
        Self { bytes, position: 0, end }
    }

    #[inline]
    pub fn bits_left(&self) -> usize {
        self.bytes.len() * 8 - self.position
    }

    /// The next 56 bits or more, with zeros past the end.
    #[inline(always)]
    fn peek(&self) -> u64 {
        match self.bytes[self.position / 8..].first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk) >> (self.position % 8),
            None => self.end.checked_shr(u64::BITS - self.bits_left() as u32).unwrap_or(0),
        }
    }

    #[inline]
    fn skip(&mut self, count: u32) -> Result<(), Malformed> {
        if count as usize > self.bits_left() {
            return Err(Malformed("it ends too early"));
        }
        self.position += count as usize;
        Ok(())
    }

    #[inline]
    pub fn bits(&mut self, count: u32) -> Result<u32, Malformed> {
        let value = low(self.peek(), count);
        self.skip(count)?;
        Ok(value as u32)
    }

    #[inline]
    pub fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.bits(1)? == 1)
    }

    #[inline(always)]
    pub fn small(&mut self, order: u32) -> Result<u32, Malformed> {
        let ahead = self.peek();
        let (zeros, width) = (ahead.trailing_zeros(), ahead.trailing_zeros() + order);
        if zeros + width >= STRIDE || width >= 32 {
            return self.long_small(zeros, order);
        }
        self.skip(zeros + 1 + width)?;
        Ok((1 << width | low(ahead >> (zeros + 1), width) as u32) - (1 << order))
    }

    #[cold]
    fn long_small(&mut self, zeros: u32, order: u32) -> Result<u32, Malformed> {
        let width = zeros + order;
        if width > 32 {
            return Err(TOO_LARGE);
        }
        self.skip(zeros + 1)?;
        let shifted = 1 << width | u64::from(self.bits(width)?);
        u32::try_from(shifted - (1 << order)).map_err(|_| TOO_LARGE)
    }

    #[inline]
    pub fn small_signed(&mut self, order: u32) -> Result<i32, Malformed> {
        self.small(order).map(unzigzag)
    }

    #[inline]
    pub fn near(&mut self, order: u32) -> Result<i32, Malformed> {
        let ahead = self.peek();
        let steps = ahead.trailing_zeros();
        if steps < NEAR_STEPS {
            self.skip(steps + 1 + order)?;
            return Ok(unzigzag(steps << order | low(ahead >> (steps + 1), order) as u32));
        }
        self.skip(NEAR_STEPS)?;
        self.small(order + 2)?.checked_add(NEAR_STEPS << order).map(unzigzag).ok_or(TOO_LARGE)
    }

    #[inline]
    pub fn large(&mut self) -> Result<u32, Malformed> {
        let ahead = self.peek();
        let width = large_width(low(ahead, 4) as u32);
        self.skip(4 + width)?;
        Ok(low(ahead >> 4, width) as u32)
    }

    #[inline]
    pub fn large_signed(&mut self) -> Result<i32, Malformed> {
        self.large().map(unzigzag)
    }

    /// Succeeds if only the last byte's padding is left.
    #[inline]
    pub fn finish(&self) -> Result<(), Malformed> {
        if self.bits_left() < 8 && self.peek() == 0 {
            Ok(())
        } else {
            Err(Malformed("it goes on past its end"))
        }
    }
}

#[inline]
fn low(value: u64, count: u32) -> u64 {
    value & ((1 << count) - 1)
}

/// The first eight bytes, with zeros past the end.
#[inline]
fn first_word(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&chunk) => u64::from_le_bytes(chunk),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

#[inline]
fn large_width(class: u32) -> u32 {
    if class == 15 { 32 } else { class * 2 }
}

#[inline]
fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)) as u32
}

#[inline]
fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}
