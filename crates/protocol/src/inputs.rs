//! The body of a packet from a client: the inputs of consecutive ticks that the room has not acknowledged.
//!
//! ```text
//! count | first tick: 24 | for each: view lag, against the one before | record, against the one before
//! ```

use matchlock_core::Tick;
use matchlock_wire::{Audience, Baseline, BitReader, BitWriter, Layout, Malformed, Word, prefetch};

use crate::TICK_BITS;

/// The most inputs in one packet.
pub const MAX_INPUTS: usize = 32;

/// Whether an authority's own part follows the inputs. A packet's padding says no.
pub fn has_more(input: &mut BitReader) -> Result<bool, Malformed> {
    Ok(input.bits_left() > 0 && input.flag()?)
}

/// How long before an input's tick lies the moment that was on the player's screen.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ViewLag(u16);

impl ViewLag {
    const PARTS_OF_A_TICK: f64 = 32.0;

    #[inline]
    pub fn from_ticks(ticks: f64) -> Self {
        Self((ticks * Self::PARTS_OF_A_TICK + 0.5) as u16)
    }

    /// In 32nds of a tick.
    #[inline]
    pub fn parts(self) -> u16 {
        self.0
    }

    #[inline]
    pub fn from_parts(parts: u16) -> Self {
        Self(parts)
    }

    #[inline]
    pub fn ticks(self) -> f64 {
        f64::from(self.0) / Self::PARTS_OF_A_TICK
    }
}

/// The inputs of one packet. Reusing a batch does not allocate.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Batch {
    first: Tick,
    lags: Vec<ViewLag>,
    words: Vec<Word>,
}

impl Batch {
    pub fn restart(&mut self, first: Tick) {
        self.first = first;
        self.lags.clear();
        self.words.clear();
    }

    pub fn push(&mut self, lag: ViewLag, words: &[Word]) {
        self.lags.push(lag);
        self.words.extend_from_slice(words);
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.lags[..]);
        prefetch(&self.words[..]);
    }

    /// The tick of the last input.
    #[inline]
    pub fn newest(&self) -> Option<Tick> {
        (self.lags.len() as u32).checked_sub(1).map(|last| self.first + last)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Tick, ViewLag, &[Word])> {
        let width = self.words.len() / self.lags.len().max(1);
        let entry =
            move |(index, &lag)| (self.first + index as u32, lag, &self.words[index * width..][..width]);
        self.lags.iter().enumerate().map(entry)
    }

    pub fn write(&self, out: &mut BitWriter, layout: &Layout) {
        out.small(self.lags.len() as u32, 1);
        if !self.lags.is_empty() {
            out.bits(self.first.0, TICK_BITS);
        }
        let mut previous: Option<(ViewLag, &[Word])> = None;
        for (tick, lag, words) in self.iter() {
            out.small_signed(i32::from(lag.0) - previous.map_or(0, |(lag, _)| lag.0.into()), 4);
            layout.codec(Audience::All).write(
                out,
                tick.0,
                words,
                previous.map(|(_, words)| Baseline::previous(words)),
            );
            previous = Some((lag, words));
        }
    }

    pub fn read(&mut self, input: &mut BitReader, layout: &Layout) -> Result<(), Malformed> {
        let count = input.small(1)? as usize;
        if count > MAX_INPUTS {
            return Err(Malformed("it holds too many inputs"));
        }
        self.restart(Tick(if count > 0 { input.bits(TICK_BITS)? } else { 0 }));
        let width = layout.words();
        self.words.resize(count * width, 0);
        for index in 0..count {
            let lag = i64::from(input.small_signed(4)?) + self.lags.last().map_or(0, |lag| lag.0.into());
            self.lags.push(ViewLag(lag.try_into().map_err(|_| Malformed("a view lag is out of range"))?));
            let (before, rest) = self.words.split_at_mut(index * width);
            let baseline = (index > 0).then(|| Baseline::previous(&before[before.len() - width..]));
            layout.codec(Audience::All).read(
                input,
                self.first.0 + index as u32,
                &mut rest[..width],
                baseline,
            )?;
        }
        Ok(())
    }
}
