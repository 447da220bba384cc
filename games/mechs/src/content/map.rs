//! `map.toml`: the battlefield.

use matchlock::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::TEAMS;

/// A square of flat ground at `y = 0`, around the origin, with blocks and ramps on it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub name: String,
    /// The length of a side. Mechs cannot leave the square.
    pub size: f32,
    pub beacons: Vec<Site>,
    pub blocks: Vec<Block>,
    pub ramps: Vec<Ramp>,
    /// One for each team.
    pub bases: [Base; TEAMS],
}

/// Where a beacon stands.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: String,
    pub position: Vec3,
}

/// A box between two corners.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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
#[serde(deny_unknown_fields)]
pub struct Ramp {
    pub rises: Uphill,
    pub min: Vec3,
    pub max: Vec3,
}

/// Where a team's mechs arrive.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Base {
    /// The way they face, in degrees.
    pub yaw: f32,
    pub spawns: Vec<Vec3>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Uphill {
    #[serde(rename = "+x")]
    PlusX,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "+z")]
    PlusZ,
    #[serde(rename = "-z")]
    MinusZ,
}
