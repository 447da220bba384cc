//! What is said on the reliable stream. A room sends events and notices, and a client sends remarks.
//!
//! ```text
//! events    0 | tick: 15 | for each: 1 | caused by this seat's input? | record;  then 0
//! notice    1, in a byte | MessagePack
//! ```

use matchlock_core::{Outcome, Seat, Terms, Tick};
use matchlock_wire::{Audience, BitReader, BitWriter, Layout, Malformed, Word};
use serde::{Deserialize, Serialize};

use crate::admission::ContentId;
use crate::stream::nearest;

const NOTICE: u8 = 1;
const EVENT_TICK_BITS: u32 = 15;

/// Who holds a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    pub name: String,
    /// Whether a bot plays it at the moment.
    pub bot: bool,
}

/// The first message on a link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub seat: Seat,
    pub terms: Terms,
    pub content: ContentId,
    pub roster: Vec<Occupant>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Welcome(Welcome),
    Occupant(Seat, Occupant),
    /// The last message. The tick is that of the last step.
    Result(Tick, Outcome),
}

impl Notice {
    pub fn to_message(&self) -> Vec<u8> {
        let mut message = vec![NOTICE];
        rmp_serde::encode::write(&mut message, self).expect("a notice is plain data");
        message
    }
}

pub enum Message<'a> {
    Notice(Notice),
    Events(Events<'a>),
}

impl<'a> Message<'a> {
    /// `now` is the tick of the newest snapshot.
    pub fn parse(message: &'a [u8], now: Tick) -> Result<Self, Malformed> {
        if let [NOTICE, packed @ ..] = message {
            return rmp_serde::from_slice(packed)
                .map(Self::Notice)
                .map_err(|_| Malformed("a notice is not valid"));
        }
        let mut input = BitReader::new(message);
        let is_events = !input.flag()?;
        let tick = nearest(now.0.into(), input.bits(EVENT_TICK_BITS)?, EVENT_TICK_BITS).filter(|_| is_events);
        let tick = Tick(tick.ok_or(Malformed("a message is of no known kind"))? as u32);
        Ok(Self::Events(Events { tick, input }))
    }
}

/// From a client, as MessagePack.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// Marks this moment in the replay, with a note.
    Bookmark(String),
}

impl Remark {
    /// In characters. A longer note is cut.
    pub const MAX_NOTE: usize = 200;

    /// A seat's further bookmarks in one match are dropped.
    pub const MAX_BOOKMARKS: u8 = 20;

    pub fn bookmark(note: &str) -> Self {
        let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
        Self::Bookmark(note.trim().chars().take(Self::MAX_NOTE).map(plain).collect())
    }

    pub fn to_message(&self) -> Vec<u8> {
        rmp_serde::to_vec(self).expect("a remark is plain data")
    }

    pub fn parse(message: &[u8]) -> Result<Self, Malformed> {
        let Self::Bookmark(note) =
            rmp_serde::from_slice(message).map_err(|_| Malformed("a remark is not valid"))?;
        Ok(Self::bookmark(&note))
    }
}

/// The events of one tick.
pub struct Events<'a> {
    pub tick: Tick,
    input: BitReader<'a>,
}

impl Events<'_> {
    /// Writes a message. Each event is whether the receiving seat caused it, its coded record, and the bits in that.
    pub fn write<'b>(out: &mut BitWriter, tick: Tick, events: impl Iterator<Item = (bool, &'b [u8], usize)>) {
        out.clear();
        out.flag(false);
        out.bits(tick.0, EVENT_TICK_BITS);
        for (own, record, bits) in events {
            out.flag(true);
            out.flag(own);
            out.append(record, bits);
        }
        out.flag(false);
    }

    /// Reads the next event into `words`, and returns whether this seat's input caused it.
    pub fn read(&mut self, layout: &Layout, words: &mut [Word]) -> Result<Option<bool>, Malformed> {
        if !self.input.flag()? {
            return Ok(None);
        }
        let own = self.input.flag()?;
        layout.codec(Audience::All).read(&mut self.input, self.tick.0, words, None)?;
        Ok(Some(own))
    }
}
