//! Numbered packets, acknowledgements and the reliable stream, over a link that loses packets.
//!
//! ```text
//! packet number: 13 | newest received: 13 | all 32 before it too? or one bit for each | stream chunks
//! ```
//!
//! A packet that is older than one already taken in is dropped, and a packet is acknowledged only once its whole
//! body has been used. So whatever a sender hears about, the receiver has applied, and in order.

use std::time::Duration;

use matchlock_wire::{BitReader, BitWriter, Malformed, prefetch};

use crate::stream::{Receiver, Sender, nearest};
use crate::{Acks, Backlogged, Packet};

/// Half of their range is more packets than either side sends before a silent link times out.
const NUMBER_BITS: u32 = 13;

/// In microseconds.
const FIRST_ROUND_TRIP: u32 = 200_000;
const RESEND_MARGIN: u32 = 50_000;
const LONGEST_RESEND_WAIT: u32 = 1_000_000;

/// Why a packet was not used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Dropped {
    #[error(transparent)]
    Malformed(#[from] Malformed),
    #[error("the packet is a repeat, or older than one already used")]
    Stale,
}

/// A packet whose header has been read, and that has changed nothing yet.
#[must_use]
pub struct Incoming {
    number: u64,
    acknowledges: u64,
    earlier: u32,
}

impl Incoming {
    /// The newest of our packets that the other side had when it sent this. Zero if none.
    pub fn acknowledges(&self) -> u64 {
        self.acknowledges
    }
}

/// One side of a link.
pub struct Channel {
    sent: u64,
    /// These two are in microseconds, which wrap after an hour.
    sent_at: Box<[u32; Acks::WINDOW]>,
    round_trip: Option<u32>,
    overdue: u64,
    acks: Acks,
    received: Acks,
    sender: Sender,
    receiver: Receiver,
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            sent: 0,
            sent_at: Box::new([0; Acks::WINDOW]),
            overdue: 0,
            acks: Acks::default(),
            received: Acks::default(),
            round_trip: None,
            sender: Sender::default(),
            receiver: Receiver::default(),
        }
    }
}

impl Channel {
    /// Starts a data packet in `out`, giving the stream up to `stream_bytes`. The body goes after it.
    pub fn begin(&mut self, out: &mut BitWriter, now: Duration, stream_bytes: usize) {
        let round_trip = self.round_trip.unwrap_or(FIRST_ROUND_TRIP).min(LONGEST_RESEND_WAIT);
        let patience = (round_trip * 5 / 4 + RESEND_MARGIN).min(LONGEST_RESEND_WAIT);
        self.overdue = self.overdue.max(self.sent.saturating_sub(Acks::WINDOW as u64 - 1));
        while self.overdue < self.sent && self.age(self.overdue + 1, now) >= patience {
            self.overdue += 1;
        }
        self.sent += 1;
        self.sent_at[slot(self.sent)] = now.as_micros() as u32;

        Packet::begin_data(out);
        out.bits(self.sent as u32, NUMBER_BITS);
        out.bits(self.received.newest() as u32, NUMBER_BITS);
        let earlier = self.received.earlier();
        out.flag(earlier == u32::MAX);
        if earlier != u32::MAX {
            out.bits(earlier, 32);
        }
        self.sender.write(out, self.sent, self.overdue, out.bit_len() + stream_bytes * 8);
    }

    /// Reads a data packet up to its body. If the body is sound too, call [`accept`](Self::accept).
    pub fn open(&mut self, input: &mut BitReader) -> Result<Incoming, Dropped> {
        let number = nearest(self.received.newest(), input.bits(NUMBER_BITS)?, NUMBER_BITS);
        let number = number.filter(|&number| number > self.received.newest()).ok_or(Dropped::Stale)?;
        let acknowledges = nearest(self.acks.newest(), input.bits(NUMBER_BITS)?, NUMBER_BITS);
        let acknowledges = acknowledges.filter(|&packet| packet <= self.sent);
        let acknowledges = acknowledges.ok_or(Malformed("it acknowledges a packet that was never sent"))?;
        let earlier = if input.flag()? { u32::MAX } else { input.bits(32)? };
        self.receiver.read(input)?;
        Ok(Incoming { number, acknowledges, earlier })
    }

    pub fn accept(&mut self, incoming: Incoming, now: Duration) {
        self.received.add(incoming.number, 0);
        self.receiver.commit();
        if incoming.acknowledges > self.acks.newest() {
            if self.sent - incoming.acknowledges < Acks::WINDOW as u64 {
                let sample = self.age(incoming.acknowledges, now);
                self.round_trip = Some(self.round_trip.map_or(sample, |old| old - old / 8 + sample / 8));
            }
            self.acks.add(incoming.acknowledges, incoming.earlier);
            self.sender.acknowledge(&self.acks);
        }
    }

    /// Queues a message on the reliable stream.
    pub fn push(&mut self, message: &[u8]) -> Result<(), Backlogged> {
        self.sender.push(message)
    }

    /// Replaces the contents of `message` with the next one from the stream, and says whether there was one.
    #[inline]
    pub fn pop(&mut self, message: &mut Vec<u8>) -> bool {
        self.receiver.pop(message)
    }

    /// Whether a message is known to be missing, and holds up those after it.
    pub fn is_held_up(&self) -> bool {
        self.receiver.has_gap()
    }

    /// Whether every queued message has been acknowledged.
    pub fn is_drained(&self) -> bool {
        self.sender.is_drained()
    }

    /// The bytes on the stream that have not been acknowledged.
    pub fn backlog(&self) -> usize {
        self.sender.backlog()
    }

    /// The number of the packet begun last.
    #[inline]
    pub fn sent(&self) -> u64 {
        self.sent
    }

    /// Which of our packets have arrived.
    #[inline]
    pub fn acks(&self) -> &Acks {
        &self.acks
    }

    /// Which of the other side's packets have arrived.
    pub fn received(&self) -> &Acks {
        &self.received
    }

    /// The newest of our packets whose acknowledgement should have come by now.
    #[inline]
    pub fn overdue(&self) -> u64 {
        self.overdue
    }

    /// From sending to acknowledgement, which includes the other side's wait for its next packet.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.map(|time| Duration::from_micros(time.into()))
    }

    /// For what the next packet in each direction reads beyond the channel itself.
    #[inline]
    pub fn prefetch(&self) {
        [self.overdue + 1, self.sent + 1].iter().for_each(|&packet| prefetch(&self.sent_at[slot(packet)]));
        self.sender.prefetch();
    }

    /// In microseconds, of a packet within the window. A packet's time of arrival may lie before the last sending.
    #[inline]
    fn age(&self, packet: u64, now: Duration) -> u32 {
        (now.as_micros() as u32).wrapping_sub(self.sent_at[slot(packet)]).cast_signed().max(0).cast_unsigned()
    }
}

#[inline]
fn slot(packet: u64) -> usize {
    packet as usize % Acks::WINDOW
}
