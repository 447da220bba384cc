//! How a homing weapon finds, holds and loses its target.

use matchlock::Moment;
use matchlock::math::{cos, direction};

use crate::{Lock, Mech, Mechs, World};

pub fn track(world: &mut World, moment: &Moment<Mechs>) {
    for index in 0..world.mechs.len() {
        let Some((id, mech)) = world.mechs.iter().nth(index) else { break };
        let lock = next_lock(mech, world, moment);
        if let Some(mech) = world.mechs.get_mut(id) {
            mech.lock = lock;
        }
    }
}

fn next_lock(mech: &Mech, world: &World, moment: &Moment<Mechs>) -> Option<Lock> {
    let (content, tick) = (moment.content(), moment.tick());
    let mut weapons = mech.chassis(content).weapons.iter().map(|&kind| &content.weapons[kind]);
    let (range, homing) = weapons.find_map(|weapon| Some((weapon.range, weapon.homing?)))?;
    let (eye, aim) = (mech.eye(content), direction(mech.turret_yaw, mech.turret_pitch));
    let least_alignment = cos(homing.lock_angle.to_radians());

    // The cosine of the angle between the aim and an enemy that can be locked.
    let alignment = |enemy: &Mech| {
        let (towards, distance) = (enemy.chest(content) - eye).normalize_and_length();
        let alignment = towards.dot(aim);
        (distance <= range && alignment >= least_alignment && content.is_clear(eye, enemy.chest(content)))
            .then_some(alignment)
    };

    let is_jamming = |enemy: &Mech| enemy.modifiers(content).is_hidden();

    if let Some(lock) = mech.lock
        && let Some(target) = world.mechs.get(lock.target)
        && !is_jamming(target)
    {
        let breaks = lock.breaks.unwrap_or(moment.after(homing.lock_memory));
        match alignment(target) {
            Some(_) => return Some(Lock { breaks: None, ..lock }),
            // Only a complete lock is remembered, or a glance would finish one.
            None if lock.complete <= tick && tick < breaks => {
                return Some(Lock { breaks: Some(breaks), ..lock });
            }
            None => {}
        }
    }
    let enemies = world.enemies_of(mech.seat, moment.setup());
    let candidates =
        enemies.filter_map(|(id, enemy)| Some((id, alignment(enemy).filter(|_| !is_jamming(enemy))?)));
    let (target, _) = candidates.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Lock { target, began: tick, complete: moment.after(homing.lock_time), breaks: None })
}
