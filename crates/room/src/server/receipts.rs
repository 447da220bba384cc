//! A client's acknowledgements, by the ticks of its snapshots. In each mask, bit 0 is the newest tick.

use matchlock_core::Tick;
use matchlock_protocol::Channel;
use matchlock_protocol::snapshot::BaselineTicks;

/// The recent ticks on which something was sent.
#[derive(Debug, Default, Clone, Copy)]
pub struct Sendings {
    /// That of bit 0.
    pub newest: Tick,
    /// A `u128` would be aligned to 16 bytes, and make what holds it half as large again.
    mask: [u64; 2],
}

impl Sendings {
    /// None so far, as of this tick.
    #[inline]
    pub fn since(tick: Tick) -> Self {
        Self::new(tick, 0)
    }

    #[inline]
    fn new(newest: Tick, mask: u128) -> Self {
        Self { newest, mask: [mask as u64, (mask >> 64) as u64] }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.mask() == 0
    }

    #[inline]
    pub fn add(&mut self, tick: Tick) {
        *self = Self::new(tick, self.mask().unbounded_shl(tick.since(self.newest)) | 1);
    }

    /// Adds those of `others` that are newer than all its own.
    #[inline]
    pub fn catch_up(&mut self, others: &Self) {
        let ticks = others.newest.since(self.newest);
        let mask = self.mask().unbounded_shl(ticks) | others.mask() & !u128::MAX.unbounded_shl(ticks);
        *self = Self::new(self.newest + ticks, mask);
    }

    /// Whether it has all of `others` from a tick on. Both have the same newest.
    #[inline]
    pub fn has_all_since(&self, others: &Self, tick: Tick) -> bool {
        (others.mask() & !self.mask()).trailing_zeros() > self.newest.since(tick)
    }

    /// Of a link's snapshots, which are its newest packets: the tick of one, if that is recent.
    pub fn tick_of(&self, packet: u64, channel: &Channel) -> Option<Tick> {
        let back = u32::try_from(channel.sent().checked_sub(packet)?).ok()?;
        let ticks = self.spread(1_u128.unbounded_shl(back));
        (ticks != 0).then(|| self.newest - ticks.trailing_zeros())
    }

    /// Turns a bit for each sending into a bit for each tick.
    #[inline]
    fn spread(&self, mut sendings: u128) -> u128 {
        let (mut left, mut ticks) = (self.mask(), 0);
        // Only a stalled link leaves ticks out.
        if left & left.wrapping_add(1) == 0 {
            return sendings & left;
        }
        while left != 0 && sendings != 0 {
            ticks |= (sendings & 1) << left.trailing_zeros();
            (left, sendings) = (left & (left - 1), sendings >> 1);
        }
        ticks
    }

    #[inline]
    fn mask(&self) -> u128 {
        u128::from(self.mask[1]) << 64 | u128::from(self.mask[0])
    }
}

/// Which of a link's snapshots have arrived, as of the one that is being written.
pub struct Receipts {
    pub now: Tick,
    arrived: u128,
    /// The newest snapshot whose acknowledgement should have come by now.
    pub overdue: Tick,
}

impl Receipts {
    #[inline]
    pub fn new(snapshots: &Sendings, channel: &Channel) -> Self {
        Self {
            now: snapshots.newest,
            arrived: snapshots.spread(channel.acks().back_from(channel.sent())),
            overdue: snapshots.tick_of(channel.overdue(), channel).unwrap_or(snapshots.newest - u128::BITS),
        }
    }

    /// The newest two of some sendings that have arrived. If there is only one, it is both.
    #[inline]
    pub fn newest_of(&self, sendings: &Sendings) -> Option<BaselineTicks> {
        let arrived = sendings.mask() & self.arrived.unbounded_shr(self.now.since(sendings.newest));
        let older = arrived & arrived.wrapping_sub(1);
        (arrived != 0).then(|| BaselineTicks {
            newest: sendings.newest - arrived.trailing_zeros(),
            earlier: sendings.newest - if older == 0 { arrived } else { older }.trailing_zeros(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packets_are_matched_with_their_ticks_across_a_stall() {
        let mut snapshots = Sendings::default();
        [10, 11, 17, 23, 24].into_iter().for_each(|tick| snapshots.add(Tick(tick)));
        assert_eq!(snapshots.spread(0b110110), 1 << (24 - 23) | 1 << (24 - 17) | 1 << (24 - 10));

        snapshots.add(Tick(150));
        assert_eq!(snapshots.spread(u128::MAX), 1 | 1 << (150 - 24) | 1 << (150 - 23));
    }
}
