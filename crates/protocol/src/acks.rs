//! Which packets arrived, and what each carried, as bit masks over the last 128 packets.

/// The packets of a range, as one bit each. Bit 0 is packet `newest`. Packets are numbered from 1.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
struct Window {
    newest: u64,
    bits: u128,
}

impl Window {
    /// The bits, with bit 0 standing for `newest`.
    #[inline]
    fn seen_from(self, newest: u64) -> u128 {
        let shifted = if newest >= self.newest {
            u32::try_from(newest - self.newest).ok().and_then(|shift| self.bits.checked_shl(shift))
        } else {
            u32::try_from(self.newest - newest).ok().and_then(|shift| self.bits.checked_shr(shift))
        };
        shifted.unwrap_or(0)
    }

    #[inline]
    fn add(&mut self, other: Self) {
        let newest = self.newest.max(other.newest);
        *self = Self { newest, bits: self.seen_from(newest) | other.seen_from(newest) };
    }
}

/// The recent packets that one side has taken in.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Acks(Window);

impl Acks {
    /// How many packets back an acknowledgement still counts.
    pub const WINDOW: usize = 128;

    /// Zero before the first.
    #[inline]
    pub fn newest(&self) -> u64 {
        self.0.newest
    }

    /// A bit for each packet, with bit 0 standing for this one.
    #[inline]
    pub fn back_from(&self, packet: u64) -> u128 {
        self.0.seen_from(packet)
    }

    /// The share of the window's packets that did not arrive.
    pub fn loss(&self) -> f64 {
        let span = self.0.newest.clamp(1, Self::WINDOW as u64) as u32;
        f64::from(span.saturating_sub(self.0.bits.count_ones().max(1))) / f64::from(span)
    }

    /// One bit for each of the 32 packets before the newest.
    #[inline]
    pub(crate) fn earlier(&self) -> u32 {
        (self.0.bits >> 1) as u32
    }

    #[inline]
    pub(crate) fn add(&mut self, newest: u64, earlier: u32) {
        self.0.add(Window { newest, bits: u128::from(earlier) << 1 | 1 });
    }
}

/// The recent packets that carried one thing, such as a chunk of the stream. With it, nobody keeps a list for each packet.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Deliveries(Window);

impl Deliveries {
    #[inline]
    pub fn add(&mut self, packet: u64) {
        self.0.add(Window { newest: packet, bits: 1 });
    }

    #[inline]
    pub fn arrived(&self, acks: &Acks) -> bool {
        self.0.bits & acks.back_from(self.0.newest) != 0
    }

    /// Whether to send it now, if it has not arrived: it goes twice in a row, and then twice after each timeout.
    /// `overdue` is the newest packet whose acknowledgement is late.
    #[inline]
    pub fn due(&self, overdue: u64) -> bool {
        self.0.bits.count_ones() % 2 == 1 || self.0.newest <= overdue
    }
}
