//! What an input does next to a room or a client.

use matchlock_core::Seat;

use crate::arena::PLAYERS;
use crate::pieces;

/// It is past a link's timeout.
const MAX_TICKS: usize = 480;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// A tick passes, and one more for each of the piece's bytes.
    Tick,
    /// The bytes arrive as they are.
    Packet,
    /// They arrive after a sound header.
    Body,
    /// They are queued on the reliable stream, and go with the next bodies.
    Message,
    /// The seat gets a new link.
    Join,
    Leave,
    /// A replay is recorded from now on.
    Record,
}

impl Step {
    const ALL: [Self; 7] =
        [Self::Tick, Self::Packet, Self::Body, Self::Message, Self::Join, Self::Leave, Self::Record];

    pub fn tag(self, seat: Seat) -> u8 {
        seat.0 << 4 | self as u8
    }

    /// An input's steps, with one for each tick.
    pub fn all(input: &[u8]) -> impl Iterator<Item = (Self, Seat, &[u8])> {
        let steps = pieces::split(input).flat_map(|(tag, bytes)| {
            let (step, seat) = (*pieces::pick(&Self::ALL, tag & 0xf), Seat((tag >> 4) % PLAYERS));
            std::iter::repeat_n((step, seat, bytes), if step == Self::Tick { 1 + bytes.len() } else { 1 })
        });
        let mut ticks = 0;
        steps.take_while(move |&(step, ..)| {
            ticks += usize::from(step == Self::Tick);
            ticks <= MAX_TICKS
        })
    }
}
