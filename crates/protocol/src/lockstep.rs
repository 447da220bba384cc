//! Frames: every person's input for one tick, in the order that the room gave them.
//!
//! ```text
//! down, the body   tick: 24 | a report on inputs? | a run;  or a tick of zero, until the client has said where it is
//! up, after inputs 1 | epoch | the last frame that the client has: 24
//! a run            first tick: 24 | for each frame:  1 | its length | the frame;  then 0
//! a frame          people changed? a bit for each seat | for each person: changed? | record, against the one before
//! ```
//!
//! A packet repeats every frame that is not acknowledged. A client that is further behind gets runs on the stream.

use matchlock_core::{Seat, Seats, Tick};
use matchlock_wire::{Audience, Baseline, BitReader, BitWriter, Layout, Malformed, Word};

use crate::TICK_BITS;
use crate::snapshot::InputReport;

/// The frame after a checkpoint is coded against none.
const CHECKPOINT_SECONDS: u32 = 10;

/// A world that packs larger has no checkpoints.
pub const MAX_CHECKPOINT_BYTES: usize = 64 << 10;

/// The most checksums in one remark.
pub const MAX_CHECKSUMS: usize = 64;

const LENGTH_ORDER: u32 = 6;

pub fn is_checkpoint(tick: Tick, tick_rate: u32) -> bool {
    tick.0.is_multiple_of(CHECKPOINT_SECONDS * tick_rate)
}

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub tick: Tick,
    /// Bots play the other seats, so joining and leaving are inputs too.
    people: Seats,
    seats: u8,
    /// A record for each seat. A bot's is zeros.
    words: Vec<Word>,
}

impl Frame {
    pub fn new(layout: &Layout, seats: usize) -> Self {
        Self {
            tick: Tick(0),
            people: Seats::NONE,
            seats: seats as u8,
            words: vec![0; seats * layout.words()],
        }
    }

    /// A person's input, or `None` for a bot's seat.
    #[inline]
    pub fn input(&self, seat: Seat) -> Option<&[Word]> {
        self.people.contains(seat).then(|| &self.words[self.place(seat)])
    }

    pub fn set(&mut self, seat: Seat, input: Option<&[Word]>) {
        let (place, only) = (self.place(seat), Seats::only(seat));
        self.people = if input.is_some() { self.people | only } else { self.people.without(only) };
        match input {
            Some(input) => self.words[place].copy_from_slice(input),
            None => self.words[place].fill(0),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        (self.tick, self.people) = (other.tick, other.people);
        self.words.copy_from_slice(&other.words);
    }

    /// Becomes what the next frame is coded against.
    fn prepare(&mut self, tick_rate: u32) {
        if is_checkpoint(self.tick, tick_rate) {
            self.people = Seats::NONE;
            self.words.fill(0);
        }
        self.tick = self.tick + 1;
    }

    #[inline]
    fn place(&self, seat: Seat) -> std::ops::Range<usize> {
        let width = self.words.len() / usize::from(self.seats);
        seat.index() * width..(seat.index() + 1) * width
    }
}

/// Consecutive frames, as they are coded.
#[derive(Debug, Default, Clone)]
pub struct Log {
    /// The tick before the first.
    base: Tick,
    bytes: Vec<u8>,
    /// Each frame's first byte, and its bits.
    spans: Vec<(usize, u32)>,
}

impl Log {
    /// Empties it for the frames after a tick.
    pub fn restart(&mut self, base: Tick) {
        self.base = base;
        self.truncate(base);
    }

    pub fn last(&self) -> Tick {
        self.base + self.spans.len() as u32
    }

    /// A copy of the frames after a tick.
    pub fn after(&self, base: Tick) -> Self {
        let spans = &self.spans[(base.since(self.base) as usize).min(self.spans.len())..];
        let start = spans.first().map_or(self.bytes.len(), |&(start, _)| start);
        let spans = spans.iter().map(|&(byte, bits)| (byte - start, bits)).collect();
        Self { base, bytes: self.bytes[start..].to_vec(), spans }
    }

    /// Adds the next frame. `last` is the one before, and is left as a copy of it.
    pub fn push(
        &mut self,
        frame: &Frame,
        last: &mut Frame,
        (layout, rate): (&Layout, u32),
        out: &mut BitWriter,
    ) {
        last.prepare(rate);
        out.clear();
        out.flag(frame.people != last.people);
        if frame.people != last.people {
            (0..frame.seats).for_each(|seat| out.flag(frame.people.contains(Seat(seat))));
        }
        for place in frame.people.iter().map(|seat| frame.place(seat)) {
            let (new, old) = (&frame.words[place.clone()], &last.words[place]);
            out.flag(new != old);
            if new != old {
                layout.codec(Audience::All).write(out, frame.tick.0, new, Some(Baseline::previous(old)));
            }
        }
        self.spans.push((self.bytes.len(), out.bit_len() as u32));
        self.bytes.extend_from_slice(out.finish());
        last.copy_from(frame);
    }

    /// Turns a frame into the one after it. `spare` is working space.
    pub fn next(
        &self,
        frame: &mut Frame,
        (layout, rate): (&Layout, u32),
        spare: &mut Vec<Word>,
    ) -> Result<(), Malformed> {
        let (bytes, _) = self.coded(frame.tick + 1).ok_or(Malformed("a frame is missing"))?;
        let input = &mut BitReader::new(bytes);
        frame.prepare(rate);
        if input.flag()? {
            for seat in (0..frame.seats).map(Seat) {
                match input.flag()? {
                    true => frame.people |= Seats::only(seat),
                    false => frame.set(seat, None),
                }
            }
        }
        spare.resize(layout.words(), 0);
        for seat in frame.people.iter() {
            if input.flag()? {
                let baseline = frame.input(seat).map(Baseline::previous);
                layout.codec(Audience::All).read(input, frame.tick.0, spare, baseline)?;
                frame.set(seat, Some(spare));
            }
        }
        input.finish()
    }

    /// Writes the frames after a tick while `out` stays within `limit` bits, and returns the last of them.
    pub fn write_run(&self, out: &mut BitWriter, mut last: Tick, limit: usize) -> Tick {
        const OVERHEAD: usize = 48;
        out.bits(last.0 + 1, TICK_BITS);
        while let Some((bytes, bits)) = self.coded(last + 1)
            && out.bit_len() + bits as usize + OVERHEAD <= limit
        {
            out.flag(true);
            out.small(bits, LENGTH_ORDER);
            out.append(bytes, bits as usize);
            last = last + 1;
        }
        out.flag(false);
        last
    }

    /// Takes the frames that follow its last from a run that ends its input, or nothing if that is not sound.
    pub fn read_run(&mut self, input: &mut BitReader) -> Result<(), Malformed> {
        let last = self.last();
        self.append_run(input).inspect_err(|_| self.truncate(last))
    }

    fn append_run(&mut self, input: &mut BitReader) -> Result<(), Malformed> {
        let mut tick = Tick(input.bits(TICK_BITS)?);
        while input.flag()? {
            let (start, bits) = (self.bytes.len(), input.small(LENGTH_ORDER)?);
            let is_next = tick == self.last() + 1;
            if is_next {
                self.spans.push((start, bits));
            }
            for done in (0..bits).step_by(8) {
                let byte = input.bits((bits - done).min(8))? as u8;
                self.bytes.extend(is_next.then_some(byte));
            }
            tick = tick + 1;
        }
        input.finish()
    }

    fn truncate(&mut self, last: Tick) {
        let count = last.since(self.base) as usize;
        self.bytes.truncate(self.spans.get(count).map_or(self.bytes.len(), |&(start, _)| start));
        self.spans.truncate(count);
    }

    fn coded(&self, tick: Tick) -> Option<(&[u8], u32)> {
        let &(start, bits) = self.spans.get(tick.0.checked_sub(self.base.0 + 1)? as usize)?;
        Some((&self.bytes[start..][..bits.div_ceil(8) as usize], bits))
    }
}

/// What comes before the run in a packet from the room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Header {
    pub tick: Tick,
    pub report: Option<InputReport>,
}

impl Header {
    pub fn write(header: Option<Self>, out: &mut BitWriter) {
        out.bits(header.map_or(0, |header| header.tick.0), TICK_BITS);
        header.inspect(|header| InputReport::write(header.report, out, header.tick));
    }

    /// Whether a body has no news, under any authority: no snapshot is of tick zero.
    pub fn is_absent(body: &BitReader) -> bool {
        let mut body = body.clone();
        body.bits(TICK_BITS) == Ok(0) && body.finish().is_ok()
    }

    pub fn read(input: &mut BitReader) -> Result<Self, Malformed> {
        let tick = Tick(input.bits(TICK_BITS)?);
        Ok(Self { tick, report: InputReport::read(input, tick)? })
    }
}

/// Where a client is.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// How often the room has started it afresh on this link. What it said before the last time no longer counts.
    pub epoch: u32,
    pub last_frame: Tick,
}

impl Position {
    pub const MAX_BITS: usize = 96;

    pub fn write(self, out: &mut BitWriter) {
        out.flag(true);
        out.small(self.epoch, 0);
        out.bits(self.last_frame.0, TICK_BITS);
    }

    /// After [`has_more`](crate::inputs::has_more).
    pub fn read(input: &mut BitReader) -> Result<Self, Malformed> {
        Ok(Self { epoch: input.small(0)?, last_frame: Tick(input.bits(TICK_BITS)?) })
    }
}
