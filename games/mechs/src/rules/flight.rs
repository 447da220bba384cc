//! Shells, rockets and missiles in the air.

use matchlock::math::cos;
use matchlock::{Game, Segment, Step};

use super::claim::Claim;
use super::shot::{self, Contact};
use crate::{Event, Mechs, Projectile, World};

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
    let (content, tick) = (step.content(), step.tick());
    let (from, to) = (projectile.flight.position(tick - 1), projectile.flight.position(tick));
    if let Some(contact) = shot::trace(content, from, to, world.enemies_of(projectile.seat, step.setup())) {
        if step.decides() {
            strike(projectile, contact, world, step);
        }
        return false;
    }

    let age = tick.since(projectile.launched);
    if age.is_multiple_of(TICKS_A_TURN)
        && let Some(flight) = steer(projectile, world, step)
    {
        projectile.flight = flight;
        if let Some(tracer) = projectile.tracer.and_then(|id| world.tracers.get_mut(id)) {
            tracer.flight = flight;
        }
    }
    content.weapons[projectile.weapon].flies_for(age)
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

fn strike(projectile: &Projectile, contact: Contact, world: &mut World, step: &mut Step<Mechs>) {
    let &Projectile { seat: attacker, weapon, flight, tracer, on_hit, .. } = projectile;
    let (content, heading) = (step.content(), flight.per_tick().normalize_or_zero());
    if let Some(tracer) = tracer {
        world.tracers.despawn(tracer);
    }
    step.emit(Event::Impact { seat: attacker, weapon, at: contact.at });
    if let Some(victim) = contact.mech {
        Claim { attacker, victim, weapon, at: contact.at, heading, miss: 0.0, on_hit }.settle(world, step);
    }

    let Some(radius) = content.weapons[weapon].splash_radius else { return };
    let blast = contact.at - heading * STANDOFF;
    for index in 0..world.mechs.len() {
        let Some((victim, mech)) = world.mechs.iter().nth(index) else { break };
        let (miss, at) = (content.body(mech.class).distance(mech.position, blast), mech.middle(content));
        if Some(victim) != contact.mech && miss < radius && content.is_clear(blast, at) {
            Claim { attacker, victim, weapon, at, heading, miss, on_hit }.settle(world, step);
        }
    }
}
