//! From "this shot reached that mech" to what it is worth.

use matchlock::ability::Action;
use matchlock::math::Vec3;
use matchlock::{Id, Moment, Seat, Step};

use super::hit::{self, Hit};
use crate::{Mech, Mechs, WeaponKind, World};

/// What whoever traced a shot says of it. It names no damage: that follows from the content.
#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub attacker: Seat,
    pub victim: Id<Mech>,
    pub weapon: WeaponKind,
    pub at: Vec3,
    /// The way that the shot was going.
    pub heading: Vec3,
    /// Of the weapon's damage. One is a direct hit.
    pub share: f32,
    /// Of a shot that an ability fired.
    pub on_hit: Option<Action>,
}

impl Claim {
    /// The hit that it amounts to, if the victim is a living enemy.
    pub fn check(self, world: &World, moment: &Moment<Mechs>) -> Option<Hit> {
        let victim = world.mechs.get(self.victim)?;
        if moment.team(victim.seat) == moment.team(self.attacker) {
            return None;
        }
        let weapon = &moment.content().weapons[self.weapon];
        let (direct, share) = (self.share == 1.0, self.share);

        let key = u32::from_le_bytes([self.attacker.0, victim.seat.0, self.weapon as u8, 0]);
        let critical = direct && moment.secret_random(key, "critical").chance(weapon.critical_chance);
        let multiplier = if critical { weapon.critical_multiplier } else { 1.0 };
        let Self { attacker, at, heading, on_hit, .. } = self;
        let damage =
            hit::worth(f32::from(weapon.damage), attacker, victim, world, moment) * share * multiplier;
        let (victim, weapon) = (self.victim, Some(self.weapon));
        (share > 0.0).then_some(Hit { attacker, victim, weapon, at, heading, damage, critical, on_hit })
    }

    /// Checks and applies it, in a step that decides.
    pub fn settle(self, world: &mut World, step: &mut Step<Mechs>) {
        if step.decides()
            && let Some(hit) = self.check(world, step)
        {
            hit.apply(world, step);
        }
    }
}
