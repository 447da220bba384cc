//! What skills can throw or lay.

use std::ops::Index;

use matchlock::{Problems, Replicate};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
pub enum ShotKind {
    Fireball,
    Icicle,
    Hook,
    Mine,
    Bee,
}

impl ShotKind {
    pub(crate) const NAMED: [(&str, Self); 5] = [
        ("fireball", Self::Fireball),
        ("icicle", Self::Icicle),
        ("hook", Self::Hook),
        ("mine", Self::Mine),
        ("bee", Self::Bee),
    ];
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Shots {
    fireball: Flight,
    icicle: Flight,
    hook: Flight,
    mine: Flight,
    bee: Flight,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Flight {
    pub speed: f32,
    pub radius: f32,
    pub life: f32,
    pub blast: f32,
    /// How fast it turns towards the nearest enemy that is not hidden, in degrees a second.
    #[serde(default)]
    pub homing: f32,
}

impl Index<ShotKind> for Shots {
    type Output = Flight;

    fn index(&self, kind: ShotKind) -> &Flight {
        match kind {
            ShotKind::Fireball => &self.fireball,
            ShotKind::Icicle => &self.icicle,
            ShotKind::Hook => &self.hook,
            ShotKind::Mine => &self.mine,
            ShotKind::Bee => &self.bee,
        }
    }
}

impl Shots {
    pub(super) fn check(&self, problems: &mut Problems) {
        for (name, kind) in ShotKind::NAMED {
            let flight = &self[kind];
            // A faster shot could pass a small fighter between two ticks.
            problems.require_within(format_args!("shots.{name}.speed"), flight.speed, 0.0..=30.0);
            problems.require_within(format_args!("shots.{name}.radius"), flight.radius, 0.1..=2.0);
            problems.require_within(format_args!("shots.{name}.life"), flight.life, 0.1..=60.0);
            problems.require_within(format_args!("shots.{name}.blast"), flight.blast, 0.0..=20.0);
            problems.require_within(format_args!("shots.{name}.homing"), flight.homing, 0.0..=1080.0);
        }
    }
}
