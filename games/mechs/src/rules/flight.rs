//! Shells, rockets and missiles in the air.

use matchlock::math::{Vec3, cos};
use matchlock::{Game, Id, Moment, Seat, Segment, Step};

use super::claim::Claim;
use super::shot::{self, Contact};
use crate::{Content, Event, Mech, Mechs, Projectile, Tracer, WeaponKind, World};

/// Each turn of a missile is a new segment to send, so it turns at most five times a second.
const TICKS_A_TURN: u32 = Mechs::TICK_RATE.div_ceil(5);

/// A correction of fewer radians is not worth its bytes.
const LEAST_TURN: f32 = 0.02;

/// A blast is this far back from what it struck, so that the wall itself shields nothing on the near side.
const STANDOFF: f32 = 0.25;

/// Flies the projectiles of the seats that this step simulates.
pub fn advance(world: &mut World, step: &mut Step<Mechs>) {
    // Taken out, so that each can harm the rest of the world while the collection is walked.
    let mut projectiles = std::mem::take(&mut world.projectiles);
    projectiles.retain(|_, projectile| step.input(projectile.seat).is_none() || fly(projectile, world, step));
    world.projectiles = projectiles;
}

/// Returns whether it is still in the air.
fn fly(projectile: &mut Projectile, world: &mut World, step: &mut Step<Mechs>) -> bool {
    // With no map, it flies until the votes say where it has landed.
    if let Some(contact) = (!step.is_refereed()).then(|| trace(projectile, world, step)).flatten() {
        if step.decides() {
            strike(projectile, contact, world, step);
        }
        return false;
    }
    let (before, flies_on) = (projectile.flight, carry_on(projectile, world, step));
    if let Some(tracer) =
        projectile.tracer.filter(|_| projectile.flight != before).and_then(|id| world.tracers.get_mut(id))
    {
        tracer.flight = projectile.flight;
    }
    flies_on
}

/// What it meets on this tick.
pub fn trace(projectile: &Projectile, world: &World, moment: &Moment<Mechs>) -> Option<Contact> {
    let (from, to) =
        (projectile.flight.position(moment.tick() - 1), projectile.flight.position(moment.tick()));
    shot::trace(moment.content(), from, to, world.enemies_of(projectile.seat, moment.setup()))
}

/// Turns a missile, and returns whether the projectile has range left.
pub fn carry_on(projectile: &mut Projectile, world: &World, step: &Step<Mechs>) -> bool {
    let age = step.tick().since(projectile.launched);
    if age.is_multiple_of(TICKS_A_TURN) {
        projectile.flight = steer(projectile, world, step).unwrap_or(projectile.flight);
    }
    step.content().weapons[projectile.weapon].flies_for(age)
}

/// A missile's next leg, towards where its target is going to be.
fn steer(missile: &Projectile, world: &World, step: &Step<Mechs>) -> Option<Segment> {
    let content = step.content();
    let weapon = &content.weapons[missile.weapon];
    let (homing, speed) = (weapon.homing?, weapon.speed?);
    let target = world.mechs.get(missile.target?)?;
    // Following a hidden mech would point it out. A client has no hidden mechs in its world.
    let is_lost = step.decides() && !target.is_spotted(step.tick());
    if is_lost || target.modifiers(content).is_hidden() {
        return None;
    }

    let position = missile.flight.position(step.tick());
    let seconds_left = position.distance(target.position) / speed;
    let wanted = (target.middle(content) + target.velocity * seconds_left - position).try_normalize()?;
    let heading = missile.flight.per_tick().try_normalize()?;
    let turn = homing.turn_rate.to_radians() * TICKS_A_TURN as f32 * step.dt();
    (heading.dot(wanted) < cos(LEAST_TURN))
        .then(|| step.launch(position, heading.rotate_towards(wanted, turn) * speed))
}

/// How much of its weapon's damage a projectile's contact does to a mech.
pub fn share(
    projectile: &Projectile,
    contact: Contact,
    (id, mech): (Id<Mech>, &Mech),
    content: &Content,
) -> Option<f32> {
    if contact.mech == Some(id) {
        return Some(1.0);
    }
    let radius = content.weapons[projectile.weapon].splash_radius?;
    let blast = contact.at - projectile.flight.per_tick().normalize_or_zero() * STANDOFF;
    let miss = content.body(mech.class).distance(mech.position, blast);
    (miss < radius && content.is_clear(blast, mech.middle(content))).then(|| 1.0 - miss.abs() / radius)
}

pub fn land(
    (seat, weapon): (Seat, WeaponKind),
    tracer: Option<Id<Tracer>>,
    at: Vec3,
    world: &mut World,
    step: &mut Step<Mechs>,
) {
    if let Some(tracer) = tracer {
        world.tracers.despawn(tracer);
    }
    step.emit(Event::Impact { seat, weapon, at });
}

fn strike(projectile: &Projectile, contact: Contact, world: &mut World, step: &mut Step<Mechs>) {
    let &Projectile { seat: attacker, weapon, flight, tracer, on_hit, .. } = projectile;
    let (content, heading) = (step.content(), flight.per_tick().normalize_or_zero());
    land((attacker, weapon), tracer, contact.at, world, step);
    if let Some(victim) = contact.mech {
        Claim { attacker, victim, weapon, at: contact.at, heading, share: 1.0, on_hit }.settle(world, step);
    }
    for index in 0..world.mechs.len() {
        let splashed = world.mechs.iter().nth(index).filter(|&(id, _)| Some(id) != contact.mech);
        if let Some((victim, mech)) = splashed
            && let Some(share) = share(projectile, contact, (victim, mech), content)
        {
            Claim { attacker, victim, weapon, at: mech.middle(content), heading, share, on_hit }
                .settle(world, step);
        }
    }
}
