//! The body of a packet from the room: news of the world at one tick.
//!
//! ```text
//! header          tick: 24 | a report on inputs? | complete? | the usual baseline
//! for each table  for each entity with news:  1 | id | its baseline | record;  then 0
//!                 for each that is gone:      1 | id;                          then 0
//! ```
//!
//! An entity that is not named has no news. Hiding and despawning look the same.

use matchlock_core::Tick;
use matchlock_wire::{Audience, BitReader, BitWriter, Malformed};

use crate::TICK_BITS;

/// How early an input reached the room. A client steers its clock by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InputReport {
    /// The newest input that the room has. It acknowledges all before it.
    pub newest: Tick,
    /// From its arrival to its tick. Negative if it came late.
    pub lead_ms: i32,
    /// How much less lead the latest input since the last report had. Loss and stalls show here.
    pub shortfall_ms: u32,
}

impl InputReport {
    /// `now` is the tick of the packet that carries it.
    pub(crate) fn write(report: Option<Self>, out: &mut BitWriter, now: Tick) {
        out.flag(report.is_some());
        if let Some(report) = report {
            out.small_signed(report.newest.0.wrapping_sub(now.0) as i32, 2);
            out.small_signed(report.lead_ms, 6);
            out.small(report.shortfall_ms, 0);
        }
    }

    pub(crate) fn read(input: &mut BitReader, now: Tick) -> Result<Option<Self>, Malformed> {
        if !input.flag()? {
            return Ok(None);
        }
        let newest = Tick(now.0.wrapping_add_signed(input.small_signed(2)?));
        Ok(Some(Self { newest, lead_ms: input.small_signed(6)?, shortfall_ms: input.small(0)? }))
    }
}

/// The ticks of the two states that a record is coded against.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct BaselineTicks {
    pub newest: Tick,
    /// Equal to `newest` where there is only one.
    pub earlier: Tick,
}

impl BaselineTicks {
    fn write(self, out: &mut BitWriter, now: Tick) {
        out.small(now.since(self.newest), 2);
        out.small(self.newest.since(self.earlier), 1);
    }

    fn read(input: &mut BitReader, now: Tick) -> Result<Self, Malformed> {
        let newest = now - input.small(2)?;
        Ok(Self { newest, earlier: newest - input.small(1)? })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Header {
    pub tick: Tick,
    /// Present when an input has arrived since the last snapshot.
    pub report: Option<InputReport>,
    /// All news fitted, so whatever is not named is unchanged.
    pub complete: bool,
    /// The baseline of most records, which then need one bit to say so.
    pub usual: BaselineTicks,
}

impl Header {
    /// The most bits that a header takes.
    pub const MAX_BITS: usize = 280;

    pub fn write(&self, out: &mut BitWriter) {
        out.bits(self.tick.0, TICK_BITS);
        InputReport::write(self.report, out, self.tick);
        out.flag(self.complete);
        self.usual.write(out, self.tick);
    }

    pub fn read(input: &mut BitReader) -> Result<Self, Malformed> {
        let tick = Tick(input.bits(TICK_BITS)?);
        let report = InputReport::read(input, tick)?;
        Ok(Self { tick, report, complete: input.flag()?, usual: BaselineTicks::read(input, tick)? })
    }
}

/// What a record is coded against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Nothing. It also tells the client its standing towards the entity, which holds for the deltas that follow.
    Whole(Audience),
    Delta(BaselineTicks),
}

impl Basis {
    #[inline]
    pub fn write(self, out: &mut BitWriter, header: &Header) {
        match self {
            Self::Delta(ticks) if ticks == header.usual => out.flag(true),
            Self::Delta(ticks) => {
                out.bits(0b10, 2);
                ticks.write(out, header.tick);
            }
            Self::Whole(standing) => out.bits((standing as u32) << 2, 4),
        }
    }

    #[inline]
    pub fn read(input: &mut BitReader, header: &Header) -> Result<Self, Malformed> {
        Ok(if input.flag()? {
            Self::Delta(header.usual)
        } else if input.flag()? {
            Self::Delta(BaselineTicks::read(input, header.tick)?)
        } else {
            Self::Whole(Audience::EVERY[input.bits(2)? as usize])
        })
    }
}

/// Writes or reads one list of ascending ids, each followed by whatever belongs to it.
#[derive(Debug, Default)]
pub struct IdList {
    previous: Option<u32>,
}

impl IdList {
    #[inline]
    pub fn write(&mut self, out: &mut BitWriter, id: u32) {
        out.flag(true);
        match self.previous.replace(id) {
            None => out.large(id),
            Some(previous) => out.small(id - previous - 1, 0),
        }
    }

    #[inline]
    pub fn end(self, out: &mut BitWriter) {
        out.flag(false);
    }

    #[inline]
    pub fn read(&mut self, input: &mut BitReader) -> Result<Option<u32>, Malformed> {
        if !input.flag()? {
            return Ok(None);
        }
        let id = match self.previous {
            None => Some(input.large()?),
            Some(previous) => previous.checked_add(input.small(0)?).and_then(|id| id.checked_add(1)),
        };
        self.previous = Some(id.ok_or(Malformed("an id is too large"))?);
        Ok(self.previous)
    }
}
