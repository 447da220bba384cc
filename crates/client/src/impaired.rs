//! Delay and loss on purpose, to feel a game on a worse network.

use std::collections::VecDeque;
use std::time::Duration;

use matchlock_protocol::{Transport, TransportState};

const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(2);

/// Past this many waiting packets each way, new ones are lost.
const MAX_WAITING: usize = 1024;

/// What is added to a link.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Impairment {
    /// Half of it each way. At most 2 s.
    pub round_trip: Duration,
    /// The share of packets, each way.
    pub loss: f64,
}

/// Packets with the times at which they go on.
type Queue = VecDeque<(Duration, Vec<u8>)>;

pub struct Impaired<T> {
    pub inner: T,
    pub impairment: Impairment,
    now: Duration,
    random: fastrand::Rng,
    up: Queue,
    down: Queue,
}

impl<T: Transport> Impaired<T> {
    pub fn new(inner: T, impairment: Impairment) -> Self {
        let (now, up, down) = Default::default();
        Self { inner, impairment, now, random: fastrand::Rng::with_seed(0), up, down }
    }

    /// When a packet that comes now goes on, unless it is lost.
    fn fate(&mut self, waiting: usize) -> Option<Duration> {
        let lost = waiting >= MAX_WAITING || self.random.f64() < self.impairment.loss;
        (!lost).then(|| self.now + self.impairment.round_trip.min(LONGEST_ROUND_TRIP) / 2)
    }

    fn send_due(&mut self, now: Duration) {
        while let Some((_, packet)) = self.up.pop_front_if(|(due, _)| *due <= now) {
            self.inner.send(&packet);
        }
    }
}

impl<T: Transport> Transport for Impaired<T> {
    fn poll(&mut self, now: Duration) -> TransportState {
        self.now = now;
        let (state, mut packet) = (self.inner.poll(now), Vec::new());
        self.send_due(now);
        while self.inner.receive(&mut packet) {
            let due = self.fate(self.down.len());
            self.down.extend(due.map(|due| (due, std::mem::take(&mut packet))));
        }
        // The last packets say why the link closed.
        let is_draining = matches!(state, TransportState::Closed(_)) && !self.down.is_empty();
        if is_draining { TransportState::Open } else { state }
    }

    fn next_poll(&self) -> Option<Duration> {
        let due = [&self.up, &self.down].into_iter().filter_map(|queue| queue.front().map(|&(due, _)| due));
        due.chain(self.inner.next_poll()).min()
    }

    fn send(&mut self, packet: &[u8]) {
        let due = self.fate(self.up.len());
        self.up.extend(due.map(|due| (due, packet.to_vec())));
        self.send_due(self.now);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.down.pop_front_if(|(due, _)| *due <= self.now).map(|(_, next)| *packet = next).is_some()
    }

    fn close(&mut self) {
        self.send_due(Duration::MAX);
        self.inner.close();
    }
}
