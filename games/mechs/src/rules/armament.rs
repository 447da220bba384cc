//! Triggers, magazines and reloads.

use matchlock::math::direction;
use matchlock::{Moment, Seat, Step};

use super::claim::Claim;
use super::shot;
use crate::content::Weapon;
use crate::{Event, Input, Mech, Mechs, Mount, Projectile, World};

/// Works each weapon of a seat's mech for one tick.
pub fn operate(world: &mut World, seat: Seat, input: &Input, step: &mut Step<Mechs>) {
    let Some((id, mech)) = world.mech_of(seat) else { return };
    let content = step.content();
    for (index, &kind) in mech.chassis(content).weapons.iter().enumerate() {
        let Some(mech) = world.mechs.get_mut(id) else { return };
        let weapon = &content.weapons[kind];
        let cleared = weapon.homing.is_none() || mech.lock.is_some_and(|lock| lock.holds(step.tick()));
        if cycle(&mut mech.mounts[index], weapon, input.triggers[index] && cleared, input.reload, step) {
            let shooter = mech.clone();
            fire(world, &shooter, index as u8, step);
        }
    }
}

/// Returns whether the weapon fires.
fn cycle(mount: &mut Mount, weapon: &Weapon, trigger: bool, reload: bool, moment: &Moment<Mechs>) -> bool {
    if mount.reloaded.take_if(|reloaded| *reloaded <= moment.tick()).is_some() {
        mount.ammo = weapon.magazine;
    }
    let fires = trigger && mount.can_fire(moment.tick());
    if fires {
        mount.ammo -= 1;
        mount.ready = moment.after(weapon.interval);
    }
    if mount.reloaded.is_none() && (mount.ammo == 0 || (reload && mount.ammo < weapon.magazine)) {
        mount.reloaded = Some(moment.after(weapon.reload_time));
    }
    fires
}

fn fire(world: &mut World, shooter: &Mech, mount: u8, step: &mut Step<Mechs>) {
    let (content, seat) = (step.content(), shooter.seat);
    let kind = shooter.chassis(content).weapons[usize::from(mount)];
    let weapon = &content.weapons[kind];

    let mut random = step.random(u32::from_le_bytes([seat.0, mount, 0, 0]), "spread");
    let mut stray = || random.between(-weapon.spread..weapon.spread).to_radians();
    let loft = weapon.homing.map_or(0.0, |homing| homing.loft.to_radians());
    let aim = direction(shooter.turret_yaw + stray(), shooter.turret_pitch + loft + stray());
    let from = shooter.eye(content);

    if let Some(speed) = weapon.speed {
        world.projectiles.spawn(Projectile {
            seat,
            weapon: kind,
            flight: step.launch(from, aim * speed),
            launched: step.tick(),
            target: weapon.homing.and(shooter.lock).map(|lock| lock.target),
            tracer: None,
        });
        step.emit_by(seat, Event::Shot { seat, mount, weapon: kind, from });
        return;
    }

    let end = from + aim * weapon.range;
    let seen = world.enemies_of(seat, step.setup());
    let seen = seen.filter_map(|(id, mech)| Some((id, step.as_seen_by(seat, id, mech)?)));
    let contact = shot::trace(content, from, end, seen);
    let (hit, to) = contact.map_or((None, end), |contact| (contact.mech, contact.at));
    step.emit_by(seat, Event::Beam { seat, mount, hit, from, to });
    if let Some(victim) = hit {
        Claim { attacker: seat, victim, weapon: kind, at: to, heading: aim, miss: 0.0 }.settle(world, step);
    }
}
