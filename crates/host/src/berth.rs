//! Spreads matches over the threads, and each thread's matches over the tick's period.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::HostError;

/// The parts of a period. Rooms in one slot tick together, and share a wake-up and their system calls.
const SLOTS: u32 = 8;

/// The number of matches in each slot of one thread.
type Load = [AtomicUsize; SLOTS as usize];

pub struct Berths {
    loads: Vec<Arc<Load>>,
    pub capacity: usize,
    /// No new match gets a reservation.
    pub is_draining: bool,
    pub refusals: u64,
    /// Each with the moment at which it lapses.
    reserved: HashMap<MatchId, (Berth, Duration)>,
}

/// One match's place. Dropping it frees the place.
pub struct Berth {
    pub thread: usize,
    slot: usize,
    load: Arc<Load>,
}

impl Berths {
    pub fn new(threads: usize, capacity: usize) -> Self {
        let loads = (0..threads).map(|_| Arc::default()).collect();
        Self { loads, capacity, is_draining: false, refusals: 0, reserved: HashMap::new() }
    }

    /// Keeps a berth for a match. Asking again keeps the same one, from now.
    pub fn reserve(&mut self, id: MatchId, lasts: Duration, now: Duration) -> Result<(), HostError> {
        if self.is_draining && !self.reserved.contains_key(&id) {
            return Err(HostError::Draining);
        }
        let berth = self.claim(id, now)?;
        self.reserved.insert(id, (berth, now.saturating_add(lasts)));
        Ok(())
    }

    /// The berth that was kept for a match, or else any that is free.
    pub fn claim(&mut self, id: MatchId, now: Duration) -> Result<Berth, HostError> {
        self.lapse(now);
        let kept = self.reserved.remove(&id).map(|(berth, _)| berth);
        let berth = kept.or_else(|| self.take());
        self.refusals += u64::from(berth.is_none());
        berth.ok_or(HostError::Full(self.capacity))
    }

    pub fn reservations(&mut self, now: Duration) -> Vec<MatchId> {
        self.lapse(now);
        self.reserved.keys().copied().collect()
    }

    fn lapse(&mut self, now: Duration) {
        self.reserved.retain(|_, (_, lapses)| now < *lapses);
    }

    /// The emptiest slot of the emptiest thread.
    fn take(&mut self) -> Option<Berth> {
        let totals = self.loads.iter().map(|load| load.iter().map(|slot| slot.load(Relaxed)).sum::<usize>());
        let (_, thread) = totals.clone().zip(0..).min().filter(|_| totals.sum::<usize>() < self.capacity)?;
        let load = self.loads[thread].clone();
        let slot = (0..load.len()).min_by_key(|&slot| load[slot].load(Relaxed))?;
        load[slot].fetch_add(1, Relaxed);
        Some(Berth { thread, slot, load })
    }
}

impl Berth {
    /// The first moment after `now` that falls in this berth's slot.
    pub fn origin(&self, tick_rate: u32, now: Duration) -> Duration {
        let next_period = (now * tick_rate).as_secs() + 1;
        Duration::from_secs(next_period * u64::from(SLOTS) + self.slot as u64) / (tick_rate * SLOTS)
    }
}

impl Drop for Berth {
    fn drop(&mut self) {
        self.load[self.slot].fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_spread_evenly_over_the_threads_and_the_period() {
        let mut berths = Berths::new(2, 16);
        let taken: Vec<_> = std::iter::from_fn(|| berths.take()).collect();
        let millisecond = |berth: &Berth| berth.origin(25, Duration::from_millis(1_010)).as_millis();
        for thread in 0..2 {
            let origins: Vec<_> =
                taken.iter().filter(|berth| berth.thread == thread).map(millisecond).collect();
            assert_eq!(origins, [1_040, 1_045, 1_050, 1_055, 1_060, 1_065, 1_070, 1_075]);
        }
    }

    #[test]
    fn a_reservation_holds_its_berth_until_the_moment_at_which_it_lapses() {
        let (mut berths, second) = (Berths::new(1, 1), Duration::from_secs);
        berths.reserve(MatchId(1), second(10), second(0)).unwrap();
        berths.reserve(MatchId(1), second(10), second(5)).unwrap();
        assert_eq!(berths.reserve(MatchId(2), second(10), second(14)), Err(HostError::Full(1)));
        assert_eq!(berths.reserve(MatchId(2), Duration::MAX, second(15)), Ok(()));
        assert_eq!(berths.reservations(second(15)), [MatchId(2)]);
    }

    #[test]
    fn an_ended_match_leaves_its_berth_to_the_next() {
        let mut berths = Berths::new(2, 6);
        let mut taken: Vec<_> = std::iter::from_fn(|| berths.take()).collect();
        assert_eq!(taken.len(), berths.capacity);
        drop(taken.remove(3));
        assert_eq!(berths.take().map(|berth| (berth.thread, berth.slot)), Some((1, 1)));
    }
}
