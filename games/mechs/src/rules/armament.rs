//! Triggers, magazines and reloads.

use matchlock::ability::Action;
use matchlock::math::direction;
use matchlock::{Moment, Seat, Step};

use super::claim::Claim;
use super::quorum::{Path, Shot};
use super::shot;
use crate::content::Weapon;
use crate::{Event, Input, Mech, Mechs, Projectile, Stat, WeaponKind, World};

/// No stat change makes a reload take more seconds.
const LONGEST_RELOAD: f32 = 600.0;

/// One shot, of a weapon or of an ability.
pub struct Launch {
    pub kind: WeaponKind,
    pub mount: u8,
    /// In radians, from the turret's yaw.
    pub turn: f32,
    pub on_hit: Option<Action>,
}

/// Works each weapon of a seat's mech for one tick.
pub fn operate(world: &mut World, seat: Seat, input: &Input, step: &mut Step<Mechs>) {
    let Some((id, mech)) = world.mech_of(seat) else { return };
    let content = step.content();
    for (index, &kind) in mech.chassis(content).weapons.iter().enumerate() {
        let Some(mech) = world.mechs.get_mut(id) else { return };
        let weapon = &content.weapons[kind];
        let cleared = weapon.homing.is_none() || mech.lock.is_some_and(|lock| lock.holds(step.tick()));
        if cycle(mech, index, weapon, input.triggers[index] && cleared, input.reload, step) {
            let shooter = mech.clone();
            fire(world, &shooter, Launch { kind, mount: index as u8, turn: 0.0, on_hit: None }, step);
        }
    }
}

/// Returns whether the weapon fires.
fn cycle(
    mech: &mut Mech,
    index: usize,
    weapon: &Weapon,
    trigger: bool,
    reload: bool,
    moment: &Moment<Mechs>,
) -> bool {
    let mount = &mut mech.mounts[index];
    if mount.reloaded.take_if(|reloaded| *reloaded <= moment.tick()).is_some() {
        mount.ammo = weapon.magazine;
    }
    let fires = trigger && mount.can_fire(moment.tick());
    if fires {
        mount.ammo -= 1;
        mount.ready = moment.after(weapon.interval);
    }
    if mount.reloaded.is_none() && (mount.ammo == 0 || (reload && mount.ammo < weapon.magazine)) {
        let seconds = mech.stat(Stat::ReloadTime, weapon.reload_time, moment.content());
        mech.mounts[index].reloaded = Some(moment.after(seconds.clamp(0.0, LONGEST_RELOAD)));
    }
    fires
}

pub fn fire(world: &mut World, shooter: &Mech, launch: Launch, step: &mut Step<Mechs>) {
    let (content, seat) = (step.content(), shooter.seat);
    let Launch { kind, mount, turn, on_hit } = launch;
    let weapon = &content.weapons[kind];

    let mut random = step.random(u32::from_le_bytes([seat.0, mount, 0, 0]), "spread");
    let mut stray = || random.between(-weapon.spread..weapon.spread).to_radians();
    let loft = weapon.homing.map_or(0.0, |homing| homing.loft.to_radians());
    let aim = direction(shooter.turret_yaw + turn + stray(), shooter.turret_pitch + loft + stray());
    let from = shooter.eye(content);

    if let Some(speed) = weapon.speed {
        let (flight, launched) = (step.launch(from, aim * speed), step.tick());
        let target = weapon.homing.and(shooter.lock).map(|lock| lock.target);
        let projectile = Projectile { seat, weapon: kind, flight, launched, target, tracer: None, on_hit };
        let path = Path::Flight {
            projectile: world.projectiles.spawn(projectile),
            weapon: kind,
            flight,
            launched,
            target,
        };
        step.put_to_vote(
            seat,
            &Shot { seat, on_hit, path },
            weapon.damage,
            weapon.reach() / speed + step.dt(),
        );
        step.emit_by(seat, Event::Shot { seat, mount, weapon: kind, from });
        return;
    }

    let end = from + aim * weapon.range;
    let contact = shot::trace_beam(world, seat, (from, end), step);
    let (hit, to) = contact.map_or((None, end), |contact| (contact.mech, contact.at));
    step.emit_by(seat, Event::Beam { seat, mount, hit, from, to });
    if step.is_refereed() {
        // What it met with no map is only for the picture.
        step.put_to_vote(
            seat,
            &Shot { seat, on_hit, path: Path::Beam { weapon: kind, from, end } },
            weapon.damage,
            0.0,
        );
    } else if let Some(victim) = hit {
        Claim { attacker: seat, victim, weapon: kind, at: to, heading: aim, share: 1.0, on_hit }
            .settle(world, step);
    }
}
