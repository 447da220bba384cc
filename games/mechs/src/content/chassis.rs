//! `mechs.toml`: the three classes of mech.

use std::ops::Index;

use matchlock::ability::Abilities;
use matchlock::{Problems, Replicate};
use serde::{Deserialize, Serialize};

use super::{check_count, check_name};
use crate::{ABILITY_SLOTS, MOUNTS, Mechs, WeaponKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Light,
    Medium,
    Heavy,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Classes {
    pub light: Chassis,
    pub medium: Chassis,
    pub heavy: Chassis,
}

/// What all mechs of one class share. To the map and to shots, a mech is an upright cylinder.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Chassis {
    /// What players see.
    pub name: String,
    pub health: u16,
    pub height: f32,
    pub radius: f32,
    /// Where the aim and every shot start, above the feet.
    pub eye_height: f32,
    pub speed: f32,
    pub acceleration: f32,
    /// In degrees a second.
    pub leg_turn_rate: f32,
    /// In degrees a second.
    pub turret_turn_rate: f32,
    /// One for each mount in use.
    pub weapons: Vec<WeaponKind>,
    /// The name of a file in `abilities/` for each slot in use.
    #[serde(default)]
    pub abilities: Vec<String>,
}

impl Index<Class> for Classes {
    type Output = Chassis;

    fn index(&self, class: Class) -> &Chassis {
        match class {
            Class::Light => &self.light,
            Class::Medium => &self.medium,
            Class::Heavy => &self.heavy,
        }
    }
}

impl Classes {
    pub fn all(&self) -> [&Chassis; 3] {
        [&self.light, &self.medium, &self.heavy]
    }

    pub(super) fn check(&self, abilities: &Abilities<Mechs>, problems: &mut Problems) {
        for (class, chassis) in ["light", "medium", "heavy"].into_iter().zip(self.all()) {
            chassis.check(&format!("mechs.{class}"), abilities, problems);
        }
    }
}

impl Chassis {
    fn check(&self, path: &str, abilities: &Abilities<Mechs>, problems: &mut Problems) {
        check_name(path, &self.name, problems);
        problems.require_within(format_args!("{path}.health"), self.health, 1..=u16::MAX);
        // The lowest rates are those that the rounding of the world's fields does not swallow.
        for (key, value, range) in [
            ("height", self.height, 5.0..=20.0),
            ("radius", self.radius, 1.0..=6.0),
            ("eye_height", self.eye_height, 1.0..=self.height),
            ("speed", self.speed, 1.0..=30.0),
            ("acceleration", self.acceleration, 4.0..=200.0),
            ("leg_turn_rate", self.leg_turn_rate, 45.0..=3600.0),
            ("turret_turn_rate", self.turret_turn_rate, 10.0..=3600.0),
        ] {
            problems.require_within(format_args!("{path}.{key}"), value, range);
        }
        if !(1..=MOUNTS).contains(&self.weapons.len()) {
            let cause = format!("has {} weapons, but a mech carries from 1 to {MOUNTS}", self.weapons.len());
            problems.add(format_args!("{path}.weapons"), cause);
        }
        check_count(&format!("{path}.abilities"), self.abilities.len(), 0..=ABILITY_SLOTS, problems);
        for (slot, name) in self.abilities.iter().enumerate() {
            abilities.require(format_args!("{path}.abilities[{slot}]"), name, problems);
        }
    }
}
