//! One client's link, with its faults.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;

use super::Network;
use super::trace::Bottleneck;

/// An IPv4 and a UDP header.
const HEADER_BYTES: usize = 28;

const HELD_BACK: Duration = Duration::from_millis(150);

/// A longer time without a delivery is an outage.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Both directions.
pub(crate) struct Route<Up, Down> {
    pub up: Lane<Up>,
    pub down: Lane<Down>,
}

impl<Up: Clone, Down: Clone> Route<Up, Down> {
    /// Outages are drawn as far as `until`.
    pub fn new(network: &Network, until: Duration, random: &mut Rng) -> Self {
        let [mut up, mut down] = [Vec::new(), Vec::new()];
        if let Some((apart, longest)) = network.outages {
            let mut time = Duration::ZERO;
            while time < until {
                let start = time + apart.mul_f64(2.0 * random.f64());
                time = start + longest.mul_f64(random.f64());
                let ways = random.u32(..4);
                up.extend((ways != 0).then_some(start..time));
                down.extend((ways != 1).then_some(start..time));
            }
        }
        // The two directions of a recording belong together, so they start at the same place.
        let offset = network.traces.as_ref().map(|[up, down]| random.u64(..up.period().max(down.period())));
        let bottleneck = |way: usize| {
            Some(Bottleneck::new(network.traces.as_ref()?[way].clone(), Duration::from_millis(offset?)))
        };
        Self {
            up: Lane::new(network, up, bottleneck(0), random.fork()),
            down: Lane::new(network, down, bottleneck(1), random.fork()),
        }
    }

    /// Nothing gets through in this time, either way.
    pub fn cut(&mut self, time: Range<Duration>) {
        self.up.cuts.push(time.clone());
        self.down.cuts.push(time);
    }

    /// From now on, only the round trip is left.
    pub fn heal(&mut self) {
        self.up.heal();
        self.down.heal();
    }

    pub fn is_out(&self, now: Duration) -> bool {
        self.up.is_out(now) || self.down.is_out(now)
    }
}

/// One direction.
pub(crate) struct Lane<Parcel> {
    network: Network,
    /// In order.
    outages: Vec<Range<Duration>>,
    /// Those that a script asks for, in any order.
    cuts: Vec<Range<Duration>>,
    bottleneck: Option<Bottleneck>,
    random: Rng,
    /// In the order of their arrivals.
    in_flight: VecDeque<(Duration, Parcel)>,
}

impl<Parcel: Clone> Lane<Parcel> {
    fn new(
        network: &Network,
        outages: Vec<Range<Duration>>,
        bottleneck: Option<Bottleneck>,
        random: Rng,
    ) -> Self {
        let (cuts, in_flight) = Default::default();
        Self { network: network.clone(), outages, cuts, bottleneck, random, in_flight }
    }

    pub fn send(&mut self, parcel: Parcel, bytes: usize, now: Duration) {
        let leaves = self.bottleneck.as_mut().map_or(now, |queue| queue.pass(now, bytes + HEADER_BYTES));
        if self.outage_at(now).is_some() || self.random.f64() < self.network.loss {
            return;
        }
        if self.random.f64() < self.network.duplication {
            self.launch(parcel.clone(), leaves);
        }
        self.launch(parcel, leaves);
    }

    pub fn next_arrival(&self) -> Option<Duration> {
        self.in_flight.front().map(|&(arrival, _)| arrival)
    }

    /// The next parcel that has arrived by `now`, and when it did.
    pub fn receive(&mut self, now: Duration) -> Option<(Duration, Parcel)> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= now)
    }

    fn launch(&mut self, parcel: Parcel, leaves: Duration) {
        let Network { round_trip, jitter, reordering, .. } = self.network;
        let mut delay = (round_trip / 2 + jitter.mul_f64(2.0 * self.random.f64())).saturating_sub(jitter);
        if self.random.f64() < reordering {
            delay += HELD_BACK.mul_f64(self.random.f64());
        }
        let place = self.in_flight.partition_point(|&(arrival, _)| arrival <= leaves + delay);
        self.in_flight.insert(place, (leaves + delay, parcel));
    }

    fn heal(&mut self) {
        self.network = Network::new().round_trip(self.network.round_trip);
        self.outages.clear();
        self.cuts.clear();
        self.bottleneck = None;
    }

    fn outage_at(&self, now: Duration) -> Option<&Range<Duration>> {
        self.outages
            .get(self.outages.partition_point(|outage| outage.end <= now))
            .filter(|outage| outage.start <= now)
            .or_else(|| self.cuts.iter().find(|cut| cut.contains(&now)))
    }

    fn is_out(&self, now: Duration) -> bool {
        self.outage_at(now).is_some_and(|outage| outage.end - outage.start > LONGEST_GAP)
            || self.bottleneck.as_ref().is_some_and(|queue| queue.gap_at(now) > LONGEST_GAP)
    }
}
