//! `map.toml`: the battlefield.

use matchlock::Problems;
use matchlock::collision::{Body, Solid, Uphill};
use matchlock::math::{Vec3, vec3};
use serde::{Deserialize, Serialize};

use super::{check_count, check_name};
use crate::TEAMS;

/// The greatest height of anything on a map, in metres.
const TALLEST: f32 = 200.0;

/// A square of flat ground at `y = 0`, around the origin, with blocks and ramps on it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Map {
    pub name: String,
    /// The length of a side. Mechs cannot leave the square.
    pub size: f32,
    pub beacons: Vec<Site>,
    /// High ground that bots hold while their team leads.
    #[serde(default)]
    pub lookouts: Vec<Vec3>,
    pub blocks: Vec<Block>,
    pub ramps: Vec<Ramp>,
    /// One for each team.
    pub bases: [Base; TEAMS],
}

/// Where a beacon stands.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Site {
    pub name: String,
    pub position: Vec3,
}

/// A box between two corners.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Block {
    pub style: Style,
    pub min: Vec3,
    pub max: Vec3,
}

/// How a view draws a block. The rules ignore it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Building,
    Wall,
    Container,
    /// High ground, which ramps lead up to.
    Platform,
}

/// A wedge between two corners. Its top climbs from `min.y` to `max.y`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ramp {
    pub rises: Uphill,
    pub min: Vec3,
    pub max: Vec3,
}

/// Where a team's mechs arrive.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Base {
    /// The way they face, in degrees.
    pub yaw: f32,
    pub spawns: Vec<Vec3>,
}

impl Map {
    /// Where bots go: the beacons, then the lookouts.
    pub fn destinations(&self) -> impl Iterator<Item = Vec3> {
        self.beacons.iter().map(|site| site.position).chain(self.lookouts.iter().copied())
    }

    /// A beacon's place among the map's.
    pub fn beacon_named(&self, name: &str) -> Option<usize> {
        self.beacons.iter().position(|site| site.name == name)
    }

    /// How far from the middle a body's feet may be, along `x` and along `z`.
    pub fn reach(&self, body: Body) -> f32 {
        self.size / 2.0 - body.radius
    }

    pub(super) fn solids(&self) -> impl Iterator<Item = Solid> {
        let blocks = self.blocks.iter().map(|block| Solid::block(block.min, block.max));
        blocks.chain(self.ramps.iter().map(Ramp::solid))
    }

    pub(super) fn check(&self, problems: &mut Problems) {
        check_name("map", &self.name, problems);
        problems.require_within("map.size", self.size, 50.0..=1000.0);
        for (key, count, least, most) in [
            ("beacons", self.beacons.len(), 1, 9),
            ("lookouts", self.lookouts.len(), 0, 16),
            ("blocks", self.blocks.len(), 0, 1000),
            ("ramps", self.ramps.len(), 0, 200),
            ("bases[0].spawns", self.bases[0].spawns.len(), 1, 64),
            ("bases[1].spawns", self.bases[1].spawns.len(), 1, 64),
        ] {
            check_count(&format!("map.{key}"), count, least..=most, problems);
        }
        for (index, site) in self.beacons.iter().enumerate() {
            check_name(&format!("map.beacons[{index}]"), &site.name, problems);
        }
        for (index, block) in self.blocks.iter().enumerate() {
            self.check_corners(&format!("map.blocks[{index}]"), block.min, block.max, problems);
        }
        for (index, ramp) in self.ramps.iter().enumerate() {
            self.check_corners(&format!("map.ramps[{index}]"), ramp.min, ramp.max, problems);
        }
        for (team, base) in self.bases.iter().enumerate() {
            problems.require_within(format_args!("map.bases[{team}].yaw"), base.yaw, -360.0..=360.0);
        }
    }

    pub(super) fn check_beacon(&self, path: &str, name: &str, problems: &mut Problems) {
        if self.beacon_named(name).is_none() {
            let known: Vec<_> = self.beacons.iter().map(|site| site.name.as_str()).collect();
            problems.add(path, format_args!("is {name:?}, but the map's beacons are {known:?}"));
        }
    }

    fn check_corners(&self, path: &str, min: Vec3, max: Vec3, problems: &mut Problems) {
        let half = self.size / 2.0;
        if let Some(axis) = (0..3).find(|&axis| min[axis] >= max[axis]) {
            let (name, min, max) = (["x", "y", "z"][axis], min[axis], max[axis]);
            problems.add(path, format_args!("has {name} from {min} to {max}, but `min` must be below `max`"));
        } else if min.cmplt(vec3(-half, 0.0, -half)).any() || max.cmpgt(vec3(half, TALLEST, half)).any() {
            let cause =
                format_args!("leaves the map: x and z must be within ±{half}, and y from 0 to {TALLEST}");
            problems.add(path, cause);
        }
    }
}

impl Ramp {
    pub(super) fn solid(&self) -> Solid {
        Solid::ramp(self.min, self.max, self.rises)
    }
}
