//! What a host and its clients are set to do.

use std::time::Duration;

use matchlock::Authority;
use serde::{Deserialize, Serialize};

use super::SEATS;
use super::games::{arena, crowd};

/// A match of Mechs begins with a quiet walk. By this time the teams have met.
pub const FIGHT_BEGINS: Duration = Duration::from_secs(32);

pub const MOST_MATCHES: usize = 500;

/// The round trip of a distant player.
pub const DISTANT: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Load {
    pub play: Play,
    pub carrier: Carrier,
    /// Added to that of loopback.
    pub round_trip: Duration,
    pub time_limit: Duration,
    pub records: bool,
    /// Whether clients queue again after a result.
    pub plays_again: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Play {
    Arena,
    Tenfold,
    Duel,
    Crowd,
    /// With light clients, of which a core holds many.
    Mechs,
    /// Mechs with one light client for each team, which also plays its mates' seats.
    Teams,
    /// With clients that do all that a player's does, but draw.
    MechsUnder(Authority),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Carrier {
    Udp,
    WebSocket,
    WebTransport,
}

impl Load {
    /// Recorded, over UDP with no delay, in matches that outlast the measurement.
    pub fn new(play: Play) -> Self {
        Self {
            play,
            carrier: Carrier::Udp,
            round_trip: Duration::ZERO,
            time_limit: Duration::from_hours(1),
            records: true,
            plays_again: false,
        }
    }
}

impl Play {
    pub fn queue(self) -> &'static str {
        match self {
            Self::Arena => arena::ARENA,
            Self::Tenfold => arena::TENFOLD,
            Self::Duel => arena::DUEL,
            Self::Crowd => crowd::CROWD,
            Self::MechsUnder(Authority::Quorum) => "quorum",
            Self::Mechs | Self::Teams | Self::MechsUnder(_) => "beacons",
        }
    }

    pub fn seats(self) -> usize {
        match self {
            Self::Duel => 2,
            Self::Crowd => crowd::SEATS,
            _ => SEATS,
        }
    }

    pub fn is_mechs(self) -> bool {
        matches!(self, Self::Mechs | Self::Teams | Self::MechsUnder(_))
    }

    pub fn predicts(self) -> bool {
        !matches!(self, Self::Mechs | Self::Teams | Self::Duel)
    }
}
