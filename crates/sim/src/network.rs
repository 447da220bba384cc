//! What a simulated network does to packets.

mod lane;
mod trace;

use std::time::Duration;

use fastrand::Rng;

pub(crate) use self::lane::Route;
pub use self::trace::{Trace, TraceError};
use crate::SimulationError;

const LONGEST_DELAY: Duration = Duration::from_secs(10);
const LONGEST_OUTAGE: Duration = Duration::from_secs(3600);
const MAX_DRIFT: f64 = 0.02;

/// The link between each client and the server. Every client gets its own faults, drawn from the simulation's seed.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Network {
    round_trip: Duration,
    jitter: Duration,
    loss: f64,
    duplication: f64,
    reordering: f64,
    /// The mean time between two, and the longest.
    outages: Option<(Duration, Duration)>,
    drift: f64,
    /// Up, then down.
    traces: Option<[Trace; 2]>,
}

impl Network {
    /// A perfect network.
    pub fn new() -> Self {
        Self::default()
    }

    /// Some of every fault but a trace, from mild to very bad, as the seed picks.
    pub fn mixed(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed ^ 0x006d_6978_6564);
        let mut up_to =
            |most: f64| if random.u32(..4) == 0 { 0.0 } else { most * random.f64() * random.f64() };
        let network = Self::new()
            .round_trip(Duration::from_secs_f64(up_to(0.8)))
            .jitter(Duration::from_secs_f64(up_to(0.12)))
            .loss(up_to(0.4))
            .duplication(up_to(0.3))
            .reordering(up_to(0.3))
            .clock_drift(up_to(0.01));
        match Duration::from_secs_f64(up_to(60.0)) {
            Duration::ZERO => network,
            longest => network.outages(Duration::from_secs(12), longest),
        }
    }

    /// Half of it is spent each way. At most 10 s.
    #[must_use]
    pub fn round_trip(self, round_trip: Duration) -> Self {
        Self { round_trip, ..self }
    }

    /// Each packet is up to this much early or late, evenly spread. At most 10 s.
    #[must_use]
    pub fn jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// The share of packets that is lost, each way.
    #[must_use]
    pub fn loss(self, loss: f64) -> Self {
        Self { loss, ..self }
    }

    /// The share of packets that arrives twice.
    #[must_use]
    pub fn duplication(self, duplication: f64) -> Self {
        Self { duplication, ..self }
    }

    /// The share of packets that is held back, by up to 150 ms, while others pass.
    #[must_use]
    pub fn reordering(self, reordering: f64) -> Self {
        Self { reordering, ..self }
    }

    /// About this far `apart`, nothing gets through for up to `longest`: one way, or both. Each is at most an hour.
    #[must_use]
    pub fn outages(self, apart: Duration, longest: Duration) -> Self {
        Self { outages: Some((apart, longest)), ..self }
    }

    /// Each client's clock runs up to this share fast or slow. At most 0.02.
    #[must_use]
    pub fn clock_drift(self, drift: f64) -> Self {
        Self { drift, ..self }
    }

    /// Packets wait for a recorded network's chances to deliver. Each client starts at its own place in the recording.
    #[must_use]
    pub fn traces(self, up: Trace, down: Trace) -> Self {
        Self { traces: Some([up, down]), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SimulationError> {
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        let (apart, longest) = self.outages.unwrap_or((LONGEST_OUTAGE, Duration::ZERO));
        let rules = [
            (self.round_trip <= LONGEST_DELAY, "the round trip must be at most 10 s"),
            (self.jitter <= LONGEST_DELAY, "the jitter must be at most 10 s"),
            (is_share(self.loss), "the loss must be from 0 to 100%"),
            (is_share(self.duplication), "the duplication must be from 0 to 100%"),
            (is_share(self.reordering), "the reordering must be from 0 to 100%"),
            ((0.0..=MAX_DRIFT).contains(&self.drift), "the clock drift must be from 0 to 2%"),
            (apart >= Duration::from_secs(1), "outages must be at least a second apart"),
            (
                apart.max(longest) <= LONGEST_OUTAGE,
                "an outage, and the time between two, must be at most an hour",
            ),
        ];
        let broken = rules.iter().find(|(holds, _)| !holds);
        broken.map_or(Ok(()), |(_, rule)| Err(SimulationError::Setting((*rule).to_owned())))
    }

    /// How fast one client's clock runs.
    pub(crate) fn clock_speed(&self, random: &mut Rng) -> f64 {
        1.0 + self.drift * (2.0 * random.f64() - 1.0)
    }
}
