//! Bit packing, least significant bit first.

/// Bytes that are not what the reader expects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("malformed data: {0}")]
pub struct Malformed(pub &'static str);

/// Packs numbers into bytes. Clearing keeps the buffer, so a reused writer does not allocate.
#[derive(Debug, Default, Clone)]
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    /// Always below 32 between calls.
    pending_bits: u32,
}

impl BitWriter {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.pending = 0;
        self.pending_bits = 0;
    }

    pub fn bit_len(&self) -> usize {
        self.bytes.len() * 8 + self.pending_bits as usize
    }

    /// Writes the low `count` bits of `value`, at most 32.
    #[inline]
    pub fn bits(&mut self, value: u32, count: u32) {
        self.pending |= (u64::from(value) & ((1 << count) - 1)) << self.pending_bits;
        self.pending_bits += count;
        if self.pending_bits >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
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
        if zeros < 32 {
            self.bits(1 << zeros, zeros + 1);
        } else {
            self.bits(0, 32);
            self.flag(true);
        }
        self.bits(shifted as u32, width);
    }

    #[inline]
    pub fn small_signed(&mut self, value: i32, order: u32) {
        self.small(zigzag(value), order);
    }

    /// A code for numbers of unknown size: four bits of length, then the number.
    #[inline]
    pub fn large(&mut self, value: u32) {
        let class = (u32::BITS - value.leading_zeros()).div_ceil(2).min(15);
        self.bits(class, 4);
        self.bits(value, large_width(class));
    }

    #[inline]
    pub fn large_signed(&mut self, value: i32) {
        self.large(zigzag(value));
    }

    /// Copies the first `count` bits of `bytes`.
    #[inline]
    pub fn append(&mut self, bytes: &[u8], count: usize) {
        let (whole, rest) = bytes.split_at(count / 32 * 4);
        for chunk in whole.as_chunks::<4>().0 {
            self.bits(u32::from_le_bytes(*chunk), 32);
        }
        let tail_bits = count % 32;
        let tail =
            rest[..tail_bits.div_ceil(8)].iter().rev().fold(0, |tail, &byte| tail << 8 | u32::from(byte));
        self.bits(tail, tail_bits as u32);
    }

    /// Pads to a whole byte and returns everything written. Writing may go on afterwards.
    #[inline]
    pub fn finish(&mut self) -> &[u8] {
        let count = self.pending_bits.div_ceil(8) as usize;
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..count]);
        self.pending = 0;
        self.pending_bits = 0;
        &self.bytes
    }
}

/// Reads what a [`BitWriter`] wrote. No input makes it panic.
#[derive(Debug, Clone)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn bits_left(&self) -> usize {
        self.bytes.len() * 8 - self.position
    }

    /// The next 56 bits or more, with zeros past the end.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = &self.bytes[self.position / 8..];
        let word = match rest.first_chunk::<8>() {
            Some(chunk) => u64::from_le_bytes(*chunk),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.position % 8)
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
        let value = self.peek() & ((1 << count) - 1);
        self.skip(count)?;
        Ok(value as u32)
    }

    #[inline]
    pub fn flag(&mut self) -> Result<bool, Malformed> {
        Ok(self.bits(1)? == 1)
    }

    #[inline]
    pub fn small(&mut self, order: u32) -> Result<u32, Malformed> {
        const TOO_LARGE: Malformed = Malformed("a number is cut or too large");
        let zeros = self.peek().trailing_zeros();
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
    pub fn large(&mut self) -> Result<u32, Malformed> {
        let class = self.bits(4)?;
        self.bits(large_width(class))
    }

    #[inline]
    pub fn large_signed(&mut self) -> Result<i32, Malformed> {
        self.large().map(unzigzag)
    }

    /// Succeeds if only the last byte's padding is left.
    pub fn finish(&self) -> Result<(), Malformed> {
        if self.bits_left() < 8 && self.peek() == 0 {
            Ok(())
        } else {
            Err(Malformed("it goes on past its end"))
        }
    }
}

fn large_width(class: u32) -> u32 {
    if class == 15 { 32 } else { class * 2 }
}

fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)) as u32
}

fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}
