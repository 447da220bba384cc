//! Refuses a datagram that was seen before.

/// The newest sequence numbers seen. Anything older counts as seen.
#[derive(Default)]
pub(super) struct ReplayWindow {
    newest: u64,
    /// Bit `n` stands for `newest - n`.
    seen: u128,
}

impl ReplayWindow {
    #[inline]
    pub fn has_seen(&self, sequence: u64) -> bool {
        self.newest.checked_sub(sequence).is_some_and(|age| age >= 128 || self.seen >> age & 1 == 1)
    }

    /// How far a number is ahead of all that were seen.
    #[inline]
    pub fn jump_to(&self, sequence: u64) -> u64 {
        sequence.saturating_sub(self.newest)
    }

    /// Only for a genuine datagram that was not seen: a forged number would shut the window.
    #[inline]
    pub fn note(&mut self, sequence: u64) {
        if sequence > self.newest {
            self.seen = self.seen.unbounded_shl((sequence - self.newest).min(128) as u32);
            self.newest = sequence;
        }
        self.seen |= 1 << (self.newest - sequence);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_recent_number_passes_once_in_any_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut window, mut passed) = (ReplayWindow::default(), BTreeSet::<u64>::new());
        for _ in 0..20_000 {
            let newest = passed.last().copied().unwrap_or(0);
            let reach = if random.u8(..50) == 0 { 300 } else { 5 };
            let sequence = (newest + random.u64(..reach)).saturating_sub(random.u64(..200) * random.u64(..2));
            let expected = passed.contains(&sequence) || sequence + 128 <= newest;
            assert_eq!(window.has_seen(sequence), expected, "{sequence} after {newest}");
            if !expected {
                window.note(sequence);
                passed.insert(sequence);
            }
        }
    }
}
