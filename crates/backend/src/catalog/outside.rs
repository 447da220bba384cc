//! A game that is only content. Its rules run on a studio's own dedicated servers.

use std::time::Duration;

use matchlock_api::services::Services;
use matchlock_core::{Compatibility, Mode, Problems, Seat};
use serde::Deserialize;

use super::{Listing, Overrules};
use crate::releases::{Built, Parts};
use crate::text;

/// It has no ticks. Its times are counted in these, as other games' are in theirs.
pub const OUTSIDE_TICK_RATE: u32 = 100;

const MAX_MODES: usize = 64;

/// In seconds. It leaves room for any countdown within a day.
const LONGEST_MATCH: f64 = 23.0 * 3_600.0;

/// An empty MessagePack map: the backend has no rules' content to give.
const NO_CONTENT: [u8; 1] = [0x80];

/// What `game.toml` says.
#[derive(Debug, Deserialize)]
pub struct OutsideGame {
    pub name: String,
    /// That of its newest clients.
    #[serde(default = "first_version")]
    version: u32,
    modes: Vec<OutsideMode>,
}

#[derive(Debug, Deserialize)]
struct OutsideMode {
    name: String,
    teams: Vec<u8>,
    /// In seconds.
    time_limit: f64,
}

fn first_version() -> u32 {
    1
}

impl OutsideGame {
    /// `others` are the names of the server's other games.
    pub fn check(&self, others: &[&str], problems: &mut Problems) {
        check_name("game.name", &self.name, others, problems);
        if !(1..=MAX_MODES).contains(&self.modes.len()) {
            problems.add("game.modes", format_args!("must have from 1 to {MAX_MODES} entries"));
        }
        let mut earlier = Vec::new();
        for (index, OutsideMode { name, teams, time_limit }) in self.modes.iter().take(MAX_MODES).enumerate()
        {
            let path = format!("game.modes[{index}]");
            check_name(&format!("{path}.name"), name, &earlier, problems);
            earlier.push(name);
            let seats: usize = teams.iter().copied().map(usize::from).sum();
            if !(1..=Seat::LIMIT).contains(&seats) || teams.contains(&0) {
                let cause =
                    format_args!("must give each team a seat or more, and have 1 to {} in all", Seat::LIMIT);
                problems.add(format_args!("{path}.teams"), cause);
            }
            problems.require_within(format_args!("{path}.time_limit"), *time_limit, 1.0..=LONGEST_MATCH);
        }
    }

    /// It has passed its check.
    pub fn modes(&self) -> Vec<Mode> {
        let mode = |it: &OutsideMode| {
            Mode::new(&it.name, it.teams.clone()).with_time_limit(Duration::from_secs_f64(it.time_limit))
        };
        self.modes.iter().map(mode).collect()
    }

    /// All of a release but its texts and packs.
    pub fn parts(&self, services: Services) -> Parts {
        let (game, balance) = (self.name.clone(), NO_CONTENT.into());
        Parts { game, version: self.version, balance, modes: self.modes(), services, ..Parts::default() }
    }
}

impl Listing {
    pub fn outside(built: Built, overrules: Overrules) -> Self {
        let compatibility = Compatibility { version: built.release.parts.version, schema: 0 };
        let mut listing = Self::of((compatibility, OUTSIDE_TICK_RATE), built, &[], overrules);
        listing.is_outside = true;
        listing
    }
}

fn check_name(path: &str, name: &str, taken: &[&str], problems: &mut Problems) {
    if !text::is_id(name) {
        problems.add(path, text::ID_RULE);
    } else if taken.iter().any(|other| other.eq_ignore_ascii_case(name)) {
        problems.add(path, format_args!("is `{name}`, as another's is"));
    }
}
