//! Packed worlds that clients have sent, and whom each may be given to.

use matchlock_core::{Seat, Seats, Tick};

/// A frame's hash, and the seats that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vouched {
    pub tick: Tick,
    pub hash: u64,
    pub by: Seats,
}

#[derive(Default)]
pub struct Checkpoints {
    /// The newest that was asked for, until it has come.
    wanted: Option<Vouched>,
    asked: Tick,
    /// The newest that several seats vouch for, and the newest that one alone does.
    kept: [Option<(Vouched, Vec<u8>)>; 2],
}

impl Checkpoints {
    /// Takes the agreed hash of a checkpoint's frame. If it is a new one, returns whom to ask for the world. That turns
    /// with the hash, so one client that keeps silent costs one checkpoint.
    pub fn want(&mut self, vouched: Vouched) -> Option<Seat> {
        let is_new = vouched.tick > self.asked;
        if is_new || self.is_wanted(vouched.tick) {
            (self.wanted, self.asked) = (Some(vouched), vouched.tick);
        }
        let turn = vouched.hash as usize % vouched.by.len().max(1);
        vouched.by.iter().nth(turn).filter(|_| is_new)
    }

    pub fn is_wanted(&self, tick: Tick) -> bool {
        self.wanted.is_some_and(|wanted| wanted.tick == tick)
    }

    /// Keeps a world only if it has the agreed hash.
    pub fn offer(&mut self, tick: Tick, hash: u64, packed: Vec<u8>) {
        if let Some(vouched) = self.wanted.take_if(|wanted| (wanted.tick, wanted.hash) == (tick, hash)) {
            self.kept[usize::from(vouched.by.len() < 2)] = Some((vouched, packed));
        }
    }

    /// One client's word alone is a checkpoint for no other, and for itself only while it is trusted.
    pub fn newest_for(&self, seat: Seat, is_trusted: bool) -> Option<(Vouched, &[u8])> {
        let is_fit = |vouched: &Vouched| vouched.by.len() > 1 || (is_trusted && vouched.by.contains(seat));
        let fit = self.kept.iter().flatten().filter(|(vouched, _)| is_fit(vouched));
        fit.max_by_key(|(vouched, _)| vouched.tick).map(|(vouched, packed)| (*vouched, &packed[..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_needs_the_agreed_hash_and_one_word_alone_serves_only_its_own_seat() {
        let (mut checkpoints, [one, two]) = (Checkpoints::default(), [Seat(1), Seat(2)].map(Seats::only));
        let newest = |checkpoints: &Checkpoints, seat, is_trusted| {
            checkpoints.newest_for(Seat(seat), is_trusted).map(|(vouched, _)| vouched.tick.0)
        };
        assert!(checkpoints.want(Vouched { tick: Tick(300), hash: 7, by: one | two }).is_some());
        checkpoints.offer(Tick(300), 8, Vec::new());
        assert_eq!(newest(&checkpoints, 0, true), None);
        checkpoints.offer(Tick(300), 7, Vec::new());
        assert_eq!(checkpoints.want(Vouched { tick: Tick(600), hash: 9, by: one }), Some(Seat(1)));
        checkpoints.offer(Tick(600), 9, Vec::new());
        let found = [(0, true), (1, true), (1, false)]
            .map(|(seat, is_trusted)| newest(&checkpoints, seat, is_trusted));
        assert_eq!(found, [300, 600, 300].map(Some));
    }
}
