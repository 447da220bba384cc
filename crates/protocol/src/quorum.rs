//! What witnesses are told, and what they say. Snapshots go on beside it, for the picture.
//!
//! ```text
//! a docket, on the stream  tick: 24 | whole? | the world | for each shot:  1 | number | seat | lag | ticks | record;  0
//! up, after inputs         for each bot that the client drives:  1 | seat: 7 | its inputs;  then 0
//! ```

mod witness;

use matchlock_core::math::Vec3;
use matchlock_core::{Claim, Image, Schema, Seat, Tick};
use matchlock_wire::{Audience, BitReader, BitWriter, Layout, Malformed, Word};
use serde::{Deserialize, Serialize};

pub use self::witness::Witness;
use crate::inputs::ViewLag;
use crate::message::DOCKET;
use crate::{TICK_BITS, images};

pub const SEAT_BITS: u32 = 7;

/// The most targets of one shot.
pub const MAX_CLAIMS: usize = 32;

/// A witness keeps the worlds of this long, in seconds, which is more than any rewind. It votes once it has them.
pub const HINDSIGHT: f32 = 0.5;

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    /// Counts up through the match.
    pub number: u32,
    pub shooter: Seat,
    pub fired: Tick,
    /// That of the input that fired it.
    pub lag: ViewLag,
    /// It is traced for so many ticks after that of its firing, at most.
    pub ticks: u32,
    pub words: Vec<Word>,
}

/// One witness's word on one shot. With no claims it is a miss.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    pub shot: u32,
    pub claims: Vec<Claim>,
    pub landed: Option<Vec3>,
}

/// One tick's world, and the shots that were fired on it.
pub struct Docket {
    pub tick: Tick,
    pub world: Image,
    pub shots: Vec<Shot>,
}

impl Docket {
    pub fn new(schema: &Schema) -> Self {
        Self { tick: Tick(0), world: Image::new(schema), shots: Vec::new() }
    }

    /// Writes a message. `before` is the world of the last, for a link that has had it.
    pub fn write(&self, out: &mut BitWriter, schema: &Schema, shot: &Layout, before: Option<&Image>) {
        out.clear();
        out.bits(DOCKET.into(), 8);
        out.bits(self.tick.0, TICK_BITS);
        out.flag(before.is_none());
        images::write(out, schema, self.tick, &self.world, before);
        for Shot { number, shooter, lag, ticks, words, .. } in &self.shots {
            out.flag(true);
            out.large(*number);
            out.bits(shooter.0.into(), SEAT_BITS);
            out.small(lag.parts().into(), 8);
            out.small(*ticks, 3);
            shot.codec(Audience::All).write(out, self.tick.0, words, None);
        }
        out.flag(false);
    }

    /// Reads a message after its first byte. `before` is the tick and world of the last.
    pub fn read(
        &mut self,
        input: &mut BitReader,
        (schema, shot): (&Schema, &Layout),
        before: Option<(Tick, &Image)>,
    ) -> Result<(), Malformed> {
        self.tick = Tick(input.bits(TICK_BITS)?);
        let before = match (input.flag()?, before) {
            (true, _) => None,
            (false, Some((tick, world))) if tick + 1 == self.tick => Some(world),
            (false, _) => return Err(Malformed("it is coded against a world that never arrived")),
        };
        images::read(input, schema, self.tick, &mut self.world, before)?;
        self.shots.clear();
        while input.flag()? {
            let (number, shooter) = (input.large()?, Seat(input.bits(SEAT_BITS)? as u8));
            let (lag, ticks) = (ViewLag::from_parts(input.small(8)? as u16), input.small(3)?);
            let mut words = vec![0; shot.words()];
            shot.codec(Audience::All).read(input, self.tick.0, &mut words, None)?;
            self.shots.push(Shot { number, shooter, fired: self.tick, lag, ticks, words });
        }
        input.finish()
    }
}
