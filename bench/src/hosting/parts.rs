//! What can be measured.

mod arena;
mod authorities;
mod crowd;
mod fight;
mod flood;
mod overload;
mod saturation;
mod scaling;
mod soak;
mod transports;

use clap::Subcommand;
use clap::builder::RangedU64ValueParser;

use super::load::MOST_MATCHES;
use super::{Method, Result};

#[derive(Subcommand)]
pub enum Part {
    /// Arena-12 on the floor, Matchlock, Colyseus and bevy_replicon
    Arena(arena::Options),
    /// Mechs at a round trip of 100 ms, against the floor
    Mechs {
        #[arg(long, default_value_t = 50, value_parser = count())]
        matches: usize,
    },
    /// The most matches of Mechs that one core keeps on time
    Saturation(saturation::Options),
    /// Arena-12 over UDP, WebSocket and WebTransport
    Transports {
        #[arg(long, default_value_t = 16, value_parser = count())]
        matches: usize,
    },
    /// Whole matches of Mechs under each authority
    Authorities {
        #[arg(long, default_value_t = 8, value_parser = count())]
        matches: usize,
    },
    /// Arena-12 with ten times the matches, the entities and the length
    Scaling {
        /// Those that it starts from
        #[arg(long, default_value_t = 5, value_parser = count())]
        matches: usize,
    },
    /// Memory, while matches of Mechs end and are replaced
    Soak(soak::Options),
    /// More matches than a host can hold
    Overload {
        /// How many are asked for
        #[arg(long, default_value_t = 200, value_parser = count())]
        matches: usize,
    },
    /// Junk and handshakes from one address, at a host that runs arena-12
    Flood(flood::Options),
    /// One match of 100 seats and 2,000 moving units
    Crowd,
}

impl Part {
    pub fn measure(self, method: Method) -> Result {
        match self {
            Self::Arena(options) => arena::measure(&options, method),
            Self::Mechs { matches } => fight::measure(matches, method),
            Self::Saturation(options) => saturation::measure(&options, method),
            Self::Transports { matches } => transports::measure(matches, method),
            Self::Authorities { matches } => authorities::measure(matches, method),
            Self::Scaling { matches } => scaling::measure(matches, method),
            Self::Soak(options) => soak::measure(&options, method),
            Self::Overload { matches } => overload::measure(matches, method),
            Self::Flood(options) => flood::measure(&options, method),
            Self::Crowd => crowd::measure(method),
        }
    }
}

/// A number of matches.
fn count() -> RangedU64ValueParser<usize> {
    (1..=MOST_MATCHES as u64).into()
}
