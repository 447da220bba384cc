//! Damage, and the credit for it.

use matchlock::ability::Action;
use matchlock::math::{Vec3, max, yaw_of};
use matchlock::{Id, Moment, Seat, Step};

use super::{abilities, tutorial, waves};
use crate::{Event, LastKill, Mech, Mechs, Stat, WeaponKind, World, fog};

/// A claim that stood, or an ability's area damage.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub attacker: Seat,
    pub victim: Id<Mech>,
    pub weapon: Option<WeaponKind>,
    pub at: Vec3,
    pub heading: Vec3,
    /// Before the victim's shields.
    pub damage: f32,
    pub critical: bool,
    pub on_hit: Option<Action>,
}

/// Some damage, after the attacker's bonus, the stats of both mechs and the strength of a wave.
pub fn worth(damage: f32, attacker: Seat, victim: &Mech, world: &World, moment: &Moment<Mechs>) -> f32 {
    let content = moment.content();
    let dealt_by = |mech: &Mech| mech.stat(Stat::DamageDealt, mech.bonus.raise_damage(damage), content);
    let dealt = world.mech_of(attacker).map_or(damage, |(_, mech)| dealt_by(mech));
    max(victim.stat(Stat::DamageTaken, dealt, content), 0.0) * waves::damage_factor(world, attacker, moment)
}

impl Hit {
    pub fn apply(self, world: &mut World, step: &mut Step<Mechs>) {
        let Self { attacker, weapon, at, heading, damage, critical, .. } = self;
        let content = step.content();
        let Some(mech) = world.mechs.get_mut(self.victim) else { return };
        let machines = mech.abilities.iter_mut();
        let damage = machines.fold(damage, |left, machine| machine.absorb(&content.abilities, left));
        let amount = (damage.round() as u16).min(mech.health);
        mech.health -= amount;
        // The shooter would learn of it anyway, from where the shot stopped and from the score.
        fog::spot(mech, step);
        let (victim, destroyed, middle) = (mech.seat, mech.health == 0, mech.middle(content));

        if amount > 0 {
            step.emit(Event::Hit { attacker, victim, amount, critical, at, bearing: yaw_of(-heading) });
            if destroyed {
                step.emit(Event::Kill { attacker, victim, weapon, at: middle });
            }
            if let Some(weapon) = weapon {
                tutorial::note_hit(world, weapon, content);
            }
            if let Some(pilot) = world.pilot_mut(attacker) {
                pilot.damage = pilot.damage.saturating_add(amount.into());
                if destroyed {
                    pilot.kills = pilot.kills.saturating_add(1);
                    pilot.last_kill = Some(LastKill::after(pilot.last_kill, victim, step));
                }
            }
        }
        if let Some(action) = self.on_hit {
            abilities::inflict(action, self.victim, heading, world, step);
        }
    }
}
