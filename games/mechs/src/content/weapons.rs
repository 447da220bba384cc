//! `weapons.toml`: the four weapons.

use std::ops::Index;

use matchlock::{Game, Problems, Replicate};
use serde::{Deserialize, Serialize};

use super::check_name;
use crate::Mechs;

/// A missile flies this many times its range, so that a curve still reaches a target locked at the limit.
const MISSILE_FUEL: f32 = 1.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponKind {
    Beam,
    Cannon,
    Rockets,
    Missiles,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Weapons {
    pub beam: Weapon,
    pub cannon: Weapon,
    pub rockets: Weapon,
    pub missiles: Weapon,
}

/// How a weapon behaves follows from these numbers alone. Times are in seconds and angles in degrees.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Weapon {
    /// What players see.
    pub name: String,
    pub damage: u16,
    pub range: f32,
    /// From one shot to the next.
    pub interval: f32,
    pub magazine: u8,
    pub reload_time: f32,
    /// How far a shot may stray from the aim, sideways and up or down.
    pub spread: f32,
    pub critical_chance: f32,
    pub critical_multiplier: f32,
    /// Of its projectiles. A weapon without one hits at once.
    pub speed: Option<f32>,
    /// Damage falls from all of it, at the blast, to none this far away.
    pub splash_radius: Option<f32>,
    /// A weapon with this fires only on a lock.
    pub homing: Option<Homing>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Homing {
    /// How long the aim must stay on an enemy.
    pub lock_time: f32,
    /// How far the aim may be off the enemy.
    pub lock_angle: f32,
    /// How long a lock outlasts that.
    pub lock_memory: f32,
    /// Of a missile, in degrees a second.
    pub turn_rate: f32,
    /// How far above the aim a missile starts.
    pub loft: f32,
}

impl Index<WeaponKind> for Weapons {
    type Output = Weapon;

    fn index(&self, kind: WeaponKind) -> &Weapon {
        match kind {
            WeaponKind::Beam => &self.beam,
            WeaponKind::Cannon => &self.cannon,
            WeaponKind::Rockets => &self.rockets,
            WeaponKind::Missiles => &self.missiles,
        }
    }
}

impl Weapons {
    pub(super) fn check(&self, problems: &mut Problems) {
        self.beam.check("weapons.beam", problems);
        self.cannon.check("weapons.cannon", problems);
        self.rockets.check("weapons.rockets", problems);
        self.missiles.check("weapons.missiles", problems);
    }
}

impl Weapon {
    /// Whether a projectile is still in the air after this many ticks.
    pub(crate) fn flies_for(&self, ticks: u32) -> bool {
        self.speed.is_some_and(|speed| speed * (ticks as f32) < self.reach() * Mechs::TICK_RATE as f32)
    }

    /// How far its projectile flies.
    pub(crate) fn reach(&self) -> f32 {
        self.range * if self.homing.is_some() { MISSILE_FUEL } else { 1.0 }
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        check_name(path, &self.name, problems);
        problems.require_within(format_args!("{path}.damage"), self.damage, 1..=u16::MAX);
        problems.require_within(format_args!("{path}.magazine"), self.magazine, 1..=u8::MAX);
        let homing = self.homing;
        for (key, value, range) in [
            ("range", Some(self.range), 10.0..=1000.0),
            ("interval", Some(self.interval), 0.1..=60.0),
            ("reload_time", Some(self.reload_time), 0.1..=60.0),
            ("spread", Some(self.spread), 0.0..=30.0),
            ("critical_chance", Some(self.critical_chance), 0.0..=1.0),
            ("critical_multiplier", Some(self.critical_multiplier), 1.0..=10.0),
            ("speed", self.speed, 20.0..=1000.0),
            ("splash_radius", self.splash_radius, 1.0..=100.0),
            ("homing.lock_time", homing.map(|homing| homing.lock_time), 0.0..=30.0),
            ("homing.lock_angle", homing.map(|homing| homing.lock_angle), 1.0..=89.0),
            ("homing.lock_memory", homing.map(|homing| homing.lock_memory), 0.0..=30.0),
            ("homing.turn_rate", homing.map(|homing| homing.turn_rate), 0.0..=720.0),
            ("homing.loft", homing.map(|homing| homing.loft), 0.0..=60.0),
        ] {
            if let Some(value) = value {
                problems.require_within(format_args!("{path}.{key}"), value, range);
            }
        }
        if self.speed.is_none() && (self.splash_radius.is_some() || homing.is_some()) {
            problems.add(path, "needs a `speed`, because only projectiles splash or home");
        }
    }
}
