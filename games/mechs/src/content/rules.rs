//! `rules.toml`: the numbers of a match.

use matchlock::math::{Vec3, Vec3Swizzles};
use matchlock::{Authority, Problems};
use serde::{Deserialize, Serialize};

use crate::{Class, HANGAR_BAYS};

/// How far a beacon's zone reaches above and below it, in metres.
const ZONE_HEIGHT: f32 = 4.0;

/// Times are in seconds.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rules {
    /// Who runs the rules of the `beacons` mode.
    #[serde(default)]
    pub authority: Authority,
    pub team_size: u8,
    pub time_limit: f32,
    /// The class in each bay that no loadout fills.
    pub hangar: [Class; HANGAR_BAYS],
    /// From a death until the pilot may pick another mech.
    pub respawn_delay: f32,
    /// From then until one is picked for the pilot.
    pub choosing_time: f32,
    pub beacon_radius: f32,
    pub capture_time: f32,
    /// How long one beacon takes to empty the other team's bar. Two take half as long.
    pub drain_time: f32,
    /// An enemy within this many metres is seen, even through a wall.
    pub close_by: f32,
    pub gravity: f32,
    /// The highest ledge that a mech walks up.
    pub step_height: f32,
    /// How far a turret tilts up or down, in degrees.
    pub pitch_limit: f32,
    /// How many wrecks stay on the field.
    pub wrecks: u8,
}

impl Rules {
    /// Whether a mech at `feet` counts for the beacon at `beacon`. One on another floor does not.
    pub fn in_zone(&self, beacon: Vec3, feet: Vec3) -> bool {
        let offset = feet - beacon;
        offset.xz().length_squared() <= self.beacon_radius * self.beacon_radius
            && offset.y.abs() <= ZONE_HEIGHT
    }

    pub(super) fn check(&self, problems: &mut Problems) {
        problems.require_within("rules.team_size", self.team_size, 1..=32);
        problems.require_within("rules.wrecks", self.wrecks, 0..=64);
        for (key, value, range) in [
            ("time_limit", self.time_limit, 1.0..=7200.0),
            ("respawn_delay", self.respawn_delay, 0.0..=60.0),
            ("choosing_time", self.choosing_time, 0.0..=60.0),
            ("beacon_radius", self.beacon_radius, 4.0..=100.0),
            ("capture_time", self.capture_time, 0.1..=120.0),
            ("drain_time", self.drain_time, 1.0..=36000.0),
            ("close_by", self.close_by, 0.0..=2000.0),
            ("gravity", self.gravity, 4.0..=100.0),
            ("step_height", self.step_height, 0.5..=4.0),
            ("pitch_limit", self.pitch_limit, 1.0..=89.0),
        ] {
            problems.require_within(format_args!("rules.{key}"), value, range);
        }
    }
}
