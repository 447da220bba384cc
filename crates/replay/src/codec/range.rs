//! A binary arithmetic coder with 32 bits of range and no carries, and beside it a stream of plain bits.
//!
//! ```text
//! length of the answers: u32 | answers | plain bits
//! ```

use matchlock_wire::{BitReader, BitWriter, Malformed};

/// What has been learnt of one yes-or-no question.
#[derive(Debug, Clone, Copy)]
pub struct Bit {
    /// Of a yes, in 65,536ths.
    chance: u16,
    seen: u8,
}

impl Default for Bit {
    fn default() -> Self {
        Self { chance: 1 << 15, seen: 0 }
    }
}

/// In 65,536ths: how far the chance moves after so many answers. It is their mean at first, and later a moving one.
const STEPS: [i32; 64] = {
    let (mut steps, mut seen) = ([0; 64], 0);
    while seen < 64 {
        steps[seen] = (2 << 16) / (2 * seen as i32 + 4);
        seen += 1;
    }
    steps
};

impl Bit {
    #[inline]
    fn learn(&mut self, yes: bool) {
        let (chance, target) = (i32::from(self.chance), if yes { 65_503 } else { 32 });
        self.chance =
            (chance + ((((target - chance) >> 1) * STEPS[usize::from(self.seen & 63)]) >> 15)) as u16;
        self.seen += u8::from(self.seen < 63);
    }
}

pub trait Coder {
    /// Codes an answer, given the chance of a yes. An encoder returns `yes`, and a decoder ignores it.
    fn answer(&mut self, chance: u16, yes: bool) -> bool;

    /// The low `count` bits of a value.
    fn plain(&mut self, value: u32, count: u32) -> u32;

    /// An exponential Golomb code.
    fn golomb(&mut self, value: u32, order: u32) -> u32;

    #[inline]
    fn bit(&mut self, bit: &mut Bit, yes: bool) -> bool {
        let yes = self.answer(bit.chance, yes);
        bit.learn(yes);
        yes
    }
}

#[derive(Clone, Copy)]
struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The highest value that means yes.
    #[inline]
    fn split(self, chance: u16) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// Keeps one side, and hands each byte that is then settled to `settled`.
    #[inline]
    fn narrow(&mut self, split: u32, yes: bool, mut settled: impl FnMut(u8)) {
        *self = if yes { Self { high: split, ..*self } } else { Self { low: split + 1, ..*self } };
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            *self = Self { low: self.low << 8, high: self.high << 8 | 0xff };
        }
    }
}

pub struct Encoder {
    range: Range,
    bytes: Vec<u8>,
    plain: BitWriter,
}

impl Default for Encoder {
    fn default() -> Self {
        Self { range: Range::WHOLE, bytes: Vec::new(), plain: BitWriter::default() }
    }
}

impl Encoder {
    pub fn len(&self) -> usize {
        self.bytes.len() + self.plain.bit_len() / 8
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.range.low.to_be_bytes());
        [&(self.bytes.len() as u32).to_le_bytes(), &self.bytes[..], self.plain.finish()].concat()
    }
}

impl Coder for Encoder {
    #[inline]
    fn answer(&mut self, chance: u16, yes: bool) -> bool {
        self.range.narrow(self.range.split(chance), yes, |byte| self.bytes.push(byte));
        yes
    }

    #[inline]
    fn plain(&mut self, value: u32, count: u32) -> u32 {
        self.plain.bits(value, count);
        value & ((1 << count) - 1)
    }

    #[inline]
    fn golomb(&mut self, value: u32, order: u32) -> u32 {
        self.plain.small(value, order);
        value
    }
}

pub struct Decoder<'a> {
    range: Range,
    value: u32,
    bytes: &'a [u8],
    /// It goes past the end of a stream that is not sound.
    position: usize,
    plain: BitReader<'a>,
    /// Whether every plain read has been sound.
    is_sound: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(stream: &'a [u8]) -> Self {
        let parts = stream
            .split_first_chunk()
            .and_then(|(&length, rest)| rest.split_at_checked(u32::from_le_bytes(length) as usize));
        let (bytes, plain) = parts.unwrap_or_default();
        let value = bytes.first_chunk().map_or(0, |&first| u32::from_be_bytes(first));
        Self { range: Range::WHOLE, value, bytes, position: 4, plain: BitReader::new(plain), is_sound: true }
    }

    pub fn finish(self) -> Result<(), Malformed> {
        if self.position == self.bytes.len() && self.is_sound && self.plain.finish().is_ok() {
            Ok(())
        } else {
            Err(Malformed("a stream has the wrong length"))
        }
    }
}

impl Coder for Decoder<'_> {
    #[inline]
    fn answer(&mut self, chance: u16, _: bool) -> bool {
        let split = self.range.split(chance);
        let yes = self.value <= split;
        self.range.narrow(split, yes, |_| {
            self.value = self.value << 8 | u32::from(self.bytes.get(self.position).copied().unwrap_or(0));
            self.position += 1;
        });
        yes
    }

    #[inline]
    fn plain(&mut self, _: u32, count: u32) -> u32 {
        self.plain.bits(count).inspect_err(|_| self.is_sound = false).unwrap_or(0)
    }

    #[inline]
    fn golomb(&mut self, _: u32, order: u32) -> u32 {
        self.plain.small(order).inspect_err(|_| self.is_sound = false).unwrap_or(0)
    }
}
