//! Keeps a match's packets until its tick, so that its room is brought into the cache once for them all.

use std::time::Duration;

use matchlock_core::Seat;
use matchlock_protocol::MAX_PACKET;

/// `seat | length: 2 bytes | nanoseconds of its arrival: 8 bytes`, before each packet.
const LABEL_BYTES: usize = 11;

/// Room for what a seat usually sends in a tick, several times over.
const BYTES_A_SEAT: usize = 128;

/// It never grows, and an empty one has room for any packet.
pub struct Inbox(Vec<u8>);

impl Inbox {
    pub fn new(seats: usize) -> Self {
        Self(Vec::with_capacity(LABEL_BYTES + MAX_PACKET + seats * BYTES_A_SEAT))
    }

    #[inline]
    pub fn has_room_for(&self, packet: &[u8]) -> bool {
        self.0.len() + LABEL_BYTES + packet.len() <= self.0.capacity()
    }

    #[inline]
    pub fn push(&mut self, seat: Seat, packet: &[u8], arrival: Duration) {
        self.0.push(seat.0);
        self.0.extend((packet.len() as u16).to_le_bytes());
        self.0.extend((arrival.as_nanos() as u64).to_le_bytes());
        self.0.extend_from_slice(packet);
    }

    /// Hands over every packet, in the order of arrival.
    pub fn drain(&mut self, mut take: impl FnMut(Seat, &[u8], Duration)) {
        let mut rest = &self.0[..];
        while let Some((&[seat, low, high, arrival @ ..], after)) = rest.split_first_chunk::<LABEL_BYTES>() {
            let packet;
            (packet, rest) = after.split_at(u16::from_le_bytes([low, high]).into());
            take(Seat(seat), packet, Duration::from_nanos(u64::from_le_bytes(arrival)));
        }
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packets_come_out_as_they_went_in_and_the_buffer_never_grows() {
        let (mut inbox, mut random) = (Inbox::new(12), fastrand::Rng::with_seed(1));
        let (capacity, mut waiting) = (inbox.0.capacity(), Vec::new());
        for _ in 0..1_000 {
            let packet = vec![random.u8(..); random.usize(..=MAX_PACKET) >> random.u8(..12)];
            if !inbox.has_room_for(&packet) {
                inbox.drain(|seat, packet, arrival| {
                    assert_eq!(waiting.remove(0), (seat, packet.to_vec(), arrival))
                });
                assert_eq!(waiting, []);
            }
            let (seat, arrival) = (Seat(random.u8(..12)), Duration::from_nanos(random.u64(..)));
            inbox.push(seat, &packet, arrival);
            waiting.push((seat, packet, arrival));
        }
        assert_eq!(inbox.0.capacity(), capacity);
    }
}
