//! From "this shot reached that mech" to what it is worth.

use matchlock::math::Vec3;
use matchlock::{Id, Moment, Seat, Step};

use super::hit::Hit;
use super::waves;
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
    /// From the blast to the victim's hull. Zero for a direct hit.
    pub miss: f32,
}

impl Claim {
    /// The hit that it amounts to, if the victim is a living enemy within the weapon's splash.
    pub fn check(self, world: &World, moment: &Moment<Mechs>) -> Option<Hit> {
        let victim = world.mechs.get(self.victim)?;
        if moment.team(victim.seat) == moment.team(self.attacker) {
            return None;
        }
        let weapon = &moment.content().weapons[self.weapon];
        let direct = self.miss == 0.0;
        let share = if direct { 1.0 } else { 1.0 - self.miss.abs() / weapon.splash_radius? };

        let key = u32::from_le_bytes([self.attacker.0, victim.seat.0, self.weapon as u8, 0]);
        let critical = direct && moment.random(key, "critical").chance(weapon.critical_chance);
        let multiplier = if critical { weapon.critical_multiplier } else { 1.0 };
        let damage = f32::from(weapon.damage) * waves::damage_factor(world, self.attacker, moment);
        let amount = ((damage * share * multiplier).round() as u16).min(victim.health);
        (amount > 0).then_some(Hit { claim: self, amount, critical })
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
