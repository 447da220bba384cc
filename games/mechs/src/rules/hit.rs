//! Damage, and the credit for it.

use matchlock::Step;
use matchlock::math::yaw_of;

use super::claim::Claim;
use super::tutorial;
use crate::{Event, Mechs, World, fog};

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
        let Self { claim: Claim { attacker, victim, weapon, at, heading, .. }, amount, critical } = self;
        let Some(mech) = world.mechs.get_mut(victim) else { return };
        mech.health = mech.health.saturating_sub(amount);
        // The shooter would learn of it anyway, from where the shot stopped and from the score.
        fog::spot(mech, step);
        let (victim, destroyed) = (mech.seat, mech.health == 0);

        step.emit(Event::Hit { attacker, victim, amount, critical, at, bearing: yaw_of(-heading) });
        if destroyed {
            step.emit(Event::Kill { attacker, victim, weapon, at: mech.middle(step.content()) });
        }
        tutorial::note_hit(world, weapon, step.content());
        if let Some(pilot) = world.pilot_mut(attacker) {
            pilot.damage += u32::from(amount);
            pilot.kills += u16::from(destroyed);
        }
    }
}
