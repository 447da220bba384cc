//! The body of a packet from the room: news of the world at one tick.
//!
//! ```text
//! header          1 | tick: 8 | the usual baseline,  or 0 | tick: 24;  then a report on inputs? | complete?
//! for each table  for each entity with news:  1 | record           the next id, against the usual baseline
//!                                             01 | id | basis | record, unless it is gone
//!                 then 00
//! ```
//!
//! An entity that is not named has no news. Hiding and despawning look the same.

use matchlock_core::Tick;
use matchlock_wire::{Audience, BitReader, BitWriter, Malformed};

use crate::TICK_BITS;

/// A client that has acknowledged one of the last 128 ticks needs only so much of the next.
const SHORT_TICK_BITS: u32 = 8;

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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// The client's two newest acknowledged snapshots, of the last 128 ticks. Most records are coded against them.
    pub usual: Option<BaselineTicks>,
}

impl Header {
    /// The most bits that a header takes.
    pub const MAX_BITS: usize = 280;

    pub fn write(&self, out: &mut BitWriter) {
        out.flag(self.usual.is_some());
        out.bits(self.tick.0, if self.usual.is_some() { SHORT_TICK_BITS } else { TICK_BITS });
        self.usual.inspect(|usual| usual.write(out, self.tick));
        InputReport::write(self.report, out, self.tick);
        out.flag(self.complete);
    }

    /// `last` is the tick of the newest snapshot that has been read.
    pub fn read(input: &mut BitReader, last: Tick) -> Result<Self, Malformed> {
        let (tick, usual) = if input.flag()? {
            let tick = last + input.bits(SHORT_TICK_BITS)?.wrapping_sub(last.0) % (1 << SHORT_TICK_BITS);
            (tick, Some(BaselineTicks::read(input, tick)?))
        } else {
            (Tick(input.bits(TICK_BITS)?), None)
        };
        if tick <= last || tick.0 >> TICK_BITS != 0 {
            return Err(Malformed("its tick is not after the last"));
        }
        Ok(Self { tick, usual, report: InputReport::read(input, tick)?, complete: input.flag()? })
    }
}

/// What a record is coded against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Nothing. It also tells the client its standing towards the entity, which holds for the deltas that follow.
    Whole(Audience),
    Delta(BaselineTicks),
    /// There is no record.
    Gone,
}

impl Basis {
    fn write(self, out: &mut BitWriter, header: &Header) {
        match self {
            Self::Delta(ticks) if Some(ticks) == header.usual => out.flag(true),
            Self::Whole(standing) => out.bits((standing as u32) << 2 | 0b10, 4),
            Self::Gone => out.bits(0b100, 3),
            Self::Delta(ticks) => {
                out.bits(0b000, 3);
                ticks.write(out, header.tick);
            }
        }
    }

    fn read(input: &mut BitReader, header: &Header) -> Result<Self, Malformed> {
        Ok(if input.flag()? {
            Self::usual(header)?
        } else if input.flag()? {
            Self::Whole(Audience::EVERY[input.bits(2)? as usize])
        } else if input.flag()? {
            Self::Gone
        } else {
            Self::Delta(BaselineTicks::read(input, header.tick)?)
        })
    }

    #[inline]
    fn usual(header: &Header) -> Result<Self, Malformed> {
        header.usual.map(Self::Delta).ok_or(Malformed("it has no usual baseline"))
    }
}

/// Writes or reads what comes before each record, table by table. Ids ascend within each.
#[derive(Debug, Default)]
pub struct Entries {
    table: usize,
    /// The id that takes one bit. Only the world's own fields have the id zero.
    next: u64,
    has_begun: bool,
}

impl Entries {
    #[inline(always)]
    pub fn write(&mut self, out: &mut BitWriter, header: &Header, id: u32, basis: Basis) {
        let gap = (u64::from(id) - self.next) as u32;
        if gap == 0 && matches!(basis, Basis::Delta(ticks) if Some(ticks) == header.usual) {
            out.flag(true);
        } else {
            out.bits(0b10, 2);
            if self.has_begun {
                out.small(gap, 1)
            } else {
                out.large(gap)
            }
            basis.write(out, header);
        }
        (self.next, self.has_begun) = (u64::from(id) + 1, true);
    }

    /// Ends each table before this one.
    #[inline(always)]
    pub fn end_tables(&mut self, out: &mut BitWriter, table: usize) {
        while self.table < table {
            out.bits(0b00, 2);
            self.next_table();
        }
    }

    /// `None` ends a table.
    #[inline]
    pub fn read(
        &mut self,
        input: &mut BitReader,
        header: &Header,
    ) -> Result<Option<(u32, Basis)>, Malformed> {
        let (gap, basis) = if input.flag()? {
            (0, Basis::usual(header)?)
        } else if input.flag()? {
            (if self.has_begun { input.small(1)? } else { input.large()? }, Basis::read(input, header)?)
        } else {
            self.next_table();
            return Ok(None);
        };
        let id = u32::try_from(self.next + u64::from(gap)).map_err(|_| Malformed("an id is too large"))?;
        (self.next, self.has_begun) = (u64::from(id) + 1, true);
        Ok(Some((id, basis)))
    }

    #[inline]
    fn next_table(&mut self) {
        *self = Self { table: self.table + 1, next: 1, has_begun: false };
    }
}
