//! Codes one record, whole or against what the receiver already has.
//!
//! ```text
//! smooth fields, eight at a time   any error?, unless a noisy one is astir | each one's error against its forecast
//! segments                         changed?   | position now and velocity, against the old flight's
//! other fields                     for each that changed: 1 | fields skipped | difference; then 0
//! ```

use crate::scalar::wrap;
use crate::{
    Audience, BitReader, BitWriter, Column, Interpolation, Malformed, Precision, Scalar, Watch, Word, differ,
};

const GROUP: usize = 8;

/// Past this many ticks, a record's old speed is no guide.
const MAX_EXTRAPOLATED_AGE: u32 = 32;

/// The orders of the codes for a new flight's position and velocity along the ground. They suit some hundreds of metres,
/// and some hundreds a second.
const FLIGHT_ORDERS: [u32; 2] = [14, 10];

/// Two earlier states of a record that both sides hold.
#[derive(Debug, Clone, Copy)]
pub struct Baseline<'a> {
    pub words: &'a [Word],
    /// Ticks from `words` to the record being coded.
    pub age: u32,
    pub earlier: &'a [Word],
    /// Ticks from `earlier` to `words`. Zero where there is no earlier state.
    pub gap: u32,
}

impl<'a> Baseline<'a> {
    /// The previous record of a sequence.
    #[inline]
    pub fn previous(words: &'a [Word]) -> Self {
        Self { words, age: 1, earlier: words, gap: 0 }
    }
}

#[derive(Debug, Clone, Copy)]
struct Smooth {
    column: usize,
    wrap_shift: u32,
    noisy: bool,
}

#[derive(Debug, Clone, Copy)]
struct Discrete {
    column: usize,
    scalar: Scalar,
}

/// Writes and reads the columns that one audience receives.
#[derive(Debug, Clone, Default)]
pub struct Codec {
    smooth: Vec<Smooth>,
    /// The first column of each segment.
    segments: Vec<usize>,
    discrete: Vec<Discrete>,
    /// The columns of `discrete`.
    watch: Watch,
    /// What a whole record is coded against.
    zeros: Vec<Word>,
}

impl Codec {
    pub(crate) fn new(columns: &[Column], standing: Audience) -> Self {
        let mut codec = Self::default();
        for (column, about) in columns.iter().enumerate().filter(|(_, about)| about.audience <= standing) {
            match (about.scalar, about.interpolation) {
                (Scalar::Segment(0), _) => codec.segments.push(column),
                (Scalar::Segment(_), _) => {}
                // Floats inside an enum go with the other fields, so that unused variants cost nothing.
                (scalar @ Scalar::Float(Precision::Step(_) | Precision::Angle(_)), Interpolation::Linear)
                    if about.tag.is_none() =>
                {
                    codec.smooth.push(Smooth { column, wrap_shift: scalar.wrap_shift(), noisy: about.noisy });
                }
                (scalar, _) => codec.discrete.push(Discrete { column, scalar }),
            }
        }
        let watch = codec.discrete.iter().map(|field| field.column).collect();
        Self { watch, zeros: vec![0; columns.len()], ..codec }
    }

    /// Writes `words`, the record at tick `now`.
    pub fn write(&self, out: &mut BitWriter, now: u32, words: &[Word], baseline: Option<Baseline>) {
        match baseline {
            Some(baseline) => self.write_errors(out, words, baseline),
            None => self.smooth.iter().for_each(|field| out.large_signed(words[field.column])),
        }
        let old = baseline.map_or(&self.zeros[..], |baseline| baseline.words);
        for &first in &self.segments {
            write_segment(out, now, &words[first..first + 6], &old[first..first + 6]);
        }

        let mut next = 0;
        self.watch.for_each_change(old, words, |index, column| {
            out.flag(true);
            out.small((index - next) as u32, 0);
            self.discrete[index].write(out, now, words[column], old[column]);
            next = index + 1;
        });
        if next < self.discrete.len() {
            out.flag(false);
        }
    }

    /// Reads into `words`. Columns that this audience does not receive become zero, or stay as in the baseline.
    pub fn read(
        &self,
        input: &mut BitReader,
        now: u32,
        words: &mut [Word],
        baseline: Option<Baseline>,
    ) -> Result<(), Malformed> {
        if let Some(baseline) = baseline {
            words.copy_from_slice(baseline.words);
            self.read_errors(input, words, baseline)?;
        } else {
            words.fill(0);
            for field in &self.smooth {
                words[field.column] = input.large_signed()?;
            }
        }

        for &first in &self.segments {
            read_segment(input, now, &mut words[first..first + 6])?;
        }

        let mut next = 0;
        while next < self.discrete.len() && input.flag()? {
            let index = next.saturating_add(input.small(0)? as usize);
            let field = self.discrete.get(index).ok_or(Malformed("it names a field that does not exist"))?;
            words[field.column] = field.read(input, now, words[field.column])?;
            next = index + 1;
        }
        Ok(())
    }

    #[inline]
    fn write_errors(&self, out: &mut BitWriter, words: &[Word], baseline: Baseline) {
        let forecast = Forecast::new(baseline);
        for group in self.smooth.chunks(GROUP) {
            let error = |field: &Smooth| {
                let (expected, order) = forecast.of(field);
                (wrap(words[field.column].wrapping_sub(expected), field.wrap_shift), order)
            };
            if !forecast.expects_errors(group) {
                let any = group.iter().any(|field| error(field).0 != 0);
                out.flag(any);
                if !any {
                    continue;
                }
            }
            for (error, order) in group.iter().map(error) {
                out.near(error, order);
            }
        }
    }

    #[inline]
    fn read_errors(
        &self,
        input: &mut BitReader,
        words: &mut [Word],
        baseline: Baseline,
    ) -> Result<(), Malformed> {
        let forecast = Forecast::new(baseline);
        for group in self.smooth.chunks(GROUP) {
            let any = forecast.expects_errors(group) || input.flag()?;
            for field in group {
                let (expected, order) = forecast.of(field);
                let error = if any { input.near(order)? } else { 0 };
                words[field.column] = wrap(expected.wrapping_add(error), field.wrap_shift);
            }
        }
        Ok(())
    }
}

fn write_segment(out: &mut BitWriter, now: u32, words: &[Word], old: &[Word]) {
    let has_changed = differ(old, words);
    out.flag(has_changed);
    for axis in (0..3).filter(|_| has_changed) {
        let [start, velocity] = [axis, axis + 3].map(|part| words[part].wrapping_sub(old[part]));
        let change = [start.wrapping_add(velocity.wrapping_mul(now as Word)), velocity];
        for (value, order) in change.into_iter().zip(FLIGHT_ORDERS) {
            if is_far(axis, old) { out.small_signed(value, order) } else { out.large_signed(value) }
        }
    }
}

/// `words` holds the old flight.
fn read_segment(input: &mut BitReader, now: u32, words: &mut [Word]) -> Result<(), Malformed> {
    if input.flag()? {
        for (axis, is_far) in [0, 1, 2].map(|axis| (axis, is_far(axis, words))) {
            let mut read = |order| if is_far { input.small_signed(order) } else { input.large_signed() };
            let (position, velocity) = (read(FLIGHT_ORDERS[0])?, read(FLIGHT_ORDERS[1])?);
            words[axis] = words[axis].wrapping_add(position.wrapping_sub(velocity.wrapping_mul(now as Word)));
            words[axis + 3] = words[axis + 3].wrapping_add(velocity);
        }
    }
    Ok(())
}

/// A height, and a turn of an old flight, are often next to nothing.
#[inline]
fn is_far(axis: usize, old: &[Word]) -> bool {
    axis != 1 && !differ(old, &[0; 6])
}

/// What both sides expect of the smooth fields.
struct Forecast<'a> {
    baseline: Baseline<'a>,
    /// `age / gap`, with 16 bits of fraction.
    stretch: i64,
    doublings: u32,
}

impl<'a> Forecast<'a> {
    #[inline]
    fn new(baseline: Baseline<'a>) -> Self {
        let usable = baseline.gap > 0 && baseline.age <= MAX_EXTRAPOLATED_AGE;
        let stretch = match baseline.gap {
            _ if !usable => 0,
            1 => baseline.age << 16,
            gap => (baseline.age << 16) / gap,
        };
        Self {
            baseline,
            stretch: stretch.into(),
            doublings: baseline.age.clamp(1, MAX_EXTRAPOLATED_AGE).ilog2(),
        }
    }

    /// A noisy field that has just moved will hardly stand still.
    #[inline]
    fn expects_errors(&self, group: &[Smooth]) -> bool {
        let Baseline { words, earlier, .. } = self.baseline;
        group.iter().any(|field| field.noisy && words[field.column] != earlier[field.column])
    }

    /// A field's expected value, and the order of the code that suits its likely error.
    #[inline(always)]
    fn of(&self, field: &Smooth) -> (Word, u32) {
        let last = self.baseline.words[field.column];
        let moved = wrap(last.wrapping_sub(self.baseline.earlier[field.column]), field.wrap_shift);
        if moved == 0 {
            (last, if field.noisy { 2 } else { 0 })
        } else if field.noisy {
            // A random walk strays with the square root of time.
            (last, (moved.unsigned_abs().ilog2() + 1).clamp(3, 16) + self.doublings / 2)
        } else {
            let further = (i64::from(moved) * self.stretch + (1 << 15)) >> 16;
            (last.wrapping_add(further as Word), self.doublings * 3 / 2)
        }
    }
}

impl Discrete {
    #[inline]
    fn write(self, out: &mut BitWriter, now: u32, word: Word, old: Word) {
        match self.scalar {
            Scalar::Bool | Scalar::Tag(2) => {}
            Scalar::Tag(_) | Scalar::Seat => out.small(word as u32, 2),
            // A tick is nearly always set to one close to the present.
            Scalar::Tick => out.small_signed(word.wrapping_sub(now as Word), 3),
            Scalar::Int(_, ..=255) => out.small_signed(word.wrapping_sub(old), 1),
            _ => out.large_signed(word.wrapping_sub(old)),
        }
    }

    #[inline]
    fn read(self, input: &mut BitReader, now: u32, old: Word) -> Result<Word, Malformed> {
        Ok(match self.scalar {
            Scalar::Bool | Scalar::Tag(2) => (old == 0).into(),
            Scalar::Tag(_) | Scalar::Seat => input.small(2)? as Word,
            Scalar::Tick => input.small_signed(3)?.wrapping_add(now as Word),
            Scalar::Int(_, ..=255) => input.small_signed(1)?.wrapping_add(old),
            _ => input.large_signed()?.wrapping_add(old),
        })
    }
}
