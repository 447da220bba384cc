//! Damage, and the credit for it.

use matchlock::Step;

use super::claim::Claim;
use crate::{Event, Mechs, World};

/// A claim that stood.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub claim: Claim,
    /// Above zero, and at most the victim's health.
    pub amount: u16,
    pub critical: bool,
}

impl Hit {
    pub fn apply(self, world: &mut World, step: &mut Step<Mechs>) {
        let Self { claim: Claim { attacker, victim, weapon, at, .. }, amount, critical } = self;
        let Some(mech) = world.mechs.get_mut(victim) else { return };
        mech.health = mech.health.saturating_sub(amount);
        let (victim, destroyed) = (mech.seat, mech.health == 0);

        step.emit(Event::Hit { attacker, victim, amount, critical, at });
        if destroyed {
            step.emit(Event::Kill { attacker, victim, weapon, at: mech.middle(step.content()) });
        }
        if let Some(pilot) = world.pilot_mut(attacker) {
            pilot.damage += u32::from(amount);
            pilot.kills += u16::from(destroyed);
        }
    }
}
