//! Where a mech's abilities could take it, found by trying their buttons on a copy of each.

use matchlock::Replicate;
use matchlock::ability::{Caster, Impulse, Machine, Modifiers, Senses};
use matchlock::math::{Vec3, max};

use crate::blocks::{Condition, Sensors};
use crate::{Mechs, Stat};

/// The most that a mech's abilities can soon do for its movement.
#[derive(Debug, Default, Clone, Copy, Replicate)]
pub struct Prospect {
    /// Its fastest walk.
    pub(super) speed: f32,
    /// The sum of its impulses along the ground.
    pub(super) push: f32,
    /// The sum of its impulses upward.
    pub(super) lift: f32,
}

impl Prospect {
    /// If its pilot tapped every button as fast as can be, for this many ticks.
    pub(super) fn of(sensors: Sensors, ticks: u32) -> Self {
        let Sensors { mech, moment, .. } = sensors;
        let (content, chassis) = (moment.content(), mech.chassis(moment.content()));
        let mut trial = Trial { sensors, prospect: Self::default() };
        let base = mech.base_speed(content);
        let mut fastest = mech.abilities;
        for best in fastest.iter_mut().take(chassis.abilities.len()) {
            let waits = |machine: &Machine| machine.waits_until(&content.abilities, moment.tick() + ticks);
            if waits(best) {
                continue;
            }
            let speed = |machine: &Machine| machine.modifiers(&content.abilities).stat(Stat::Speed, base);
            let (mut machine, mut best_speed) = (*best, speed(best));
            for ahead in 1..=ticks {
                let tick = moment.tick() + ahead;
                machine.step(&content.abilities, tick, ahead % 2 == 1, &mut trial);
                if machine.entered() != tick {
                    continue;
                }
                if speed(&machine) > best_speed {
                    (*best, best_speed) = (machine, speed(&machine));
                }
                if waits(&machine) {
                    break;
                }
            }
        }
        let boosted = Modifiers::of(&content.abilities, &fastest).stat(Stat::Speed, base);
        Self { speed: max(max(base, boosted), mech.speed(content)), ..trial.prospect }
    }
}

/// Notes what would move a mech, and changes nothing. It counts as on the ground, since it may be about to land.
struct Trial<'a> {
    sensors: Sensors<'a>,
    prospect: Prospect,
}

impl Senses<Mechs> for Trial<'_> {
    fn position(&self) -> Vec3 {
        self.sensors.position()
    }

    fn health(&self) -> f32 {
        self.sensors.health()
    }

    fn has_target(&self) -> bool {
        self.sensors.has_target()
    }

    fn holds(&self, condition: &Condition) -> bool {
        self.sensors.holds(condition)
    }
}

impl Caster<Mechs> for Trial<'_> {
    fn impulse(&mut self, impulse: Impulse) {
        self.prospect.push += impulse.forward.abs();
        self.prospect.lift += max(impulse.up, 0.0);
    }
}
