//! What skills throw, from the hand to the burst.

use matchlock::ability::Spawn;
use matchlock::math::{Vec2, turn_towards, wrap_angle};
use matchlock::{Moment, Seats, Step};

use super::casting::{self, Blow};
use super::combat;
use super::traits::Traits;
use crate::{Brawl, Fighter, MOST_SHOTS, Shot, ShotKind, World, along, angle_of};

/// The ticks for which a shot stays after it has burst.
const AFTERGLOW: u32 = 10;
/// How far a homing shot looks, in metres.
const SCENT: f32 = 14.0;

pub fn throw(thrower: &Fighter, spawn: Spawn<ShotKind>, world: &mut World, moment: &Moment<Brawl>) {
    let &Fighter { seat, position, facing, radius, .. } = thrower;
    let heading = wrap_angle(facing + spawn.turn);
    let flies = moment.content().shots[spawn.what].speed > 0.0;
    let position = if flies { position + along(heading) * radius } else { position };
    world.shots.keep_newest(MOST_SHOTS - 1);
    let (kind, on_hit) = (spawn.what, spawn.on_hit);
    world.shots.spawn(Shot { seat, kind, position, heading, since: moment.tick(), burst: false, on_hit });
}

pub fn fly(world: &mut World, step: &mut Step<Brawl>) {
    let tick = step.tick();
    world.shots.retain(|_, shot| !shot.burst || tick.since(shot.since) < AFTERGLOW);
    // A burst may throw more shots, and so push the oldest out. Going backwards never moves one twice.
    let mut newer = u32::MAX;
    for index in (0..world.shots.len()).rev() {
        let Some((id, &shot)) = world.shots.id_at(index).zip(world.shots.values().nth(index)) else {
            continue;
        };
        if id.number() >= newer || shot.burst || step.input(shot.seat).is_none() {
            continue;
        }
        newer = id.number();
        let mut shot = advance(shot, world, step);
        let (content, flight) = (step.content(), &step.content().shots[shot.kind]);
        let touched = world.fighters.values().position(|fighter| is_struck(fighter, &shot, flight.radius));
        let blocked = content.map.rocks_near(shot.position).any(|rock| rock.is_within(0.0, shot.position));
        if touched.is_some() || blocked || tick.since(shot.since) >= step.setup().ticks(flight.life) {
            (shot.burst, shot.since) = (true, tick);
        }
        world.shots.get_mut(id).into_iter().for_each(|stored| *stored = shot);
        if shot.burst && step.decides() {
            burst(&shot, touched, world, step);
        }
    }
}

fn advance(mut shot: Shot, world: &World, moment: &Moment<Brawl>) -> Shot {
    let flight = &moment.content().shots[shot.kind];
    if flight.homing > 0.0 {
        let distance = |fighter: &Fighter| fighter.position.distance_squared(shot.position);
        let prey =
            world.fighters.values().filter(|fighter| !fighter.hidden && is_struck(fighter, &shot, SCENT));
        if let Some(prey) = prey.min_by(|one, other| distance(one).total_cmp(&distance(other))) {
            let most = flight.homing.to_radians() * moment.dt();
            shot.heading = turn_towards(shot.heading, angle_of(prey.position - shot.position), most);
        }
    }
    if flight.speed > 0.0 {
        shot.position += along(shot.heading) * flight.speed * moment.dt();
    }
    shot
}

fn burst(shot: &Shot, touched: Option<usize>, world: &mut World, step: &mut Step<Brawl>) {
    let (Some(action), blast) = (shot.on_hit, step.content().shots[shot.kind].blast) else { return };
    for row in 0..world.fighters.len() {
        let victim = world.at(row);
        if touched == Some(row) || (blast > 0.0 && is_struck(victim, shot, blast)) {
            let heading = match blast > 0.0 {
                true => combat::away_from(shot.position, victim, Vec2::X),
                false => along(shot.heading),
            };
            let blow = Blow { attacker: shot.seat, heading, chain: Seats::only(shot.seat) };
            if Traits::of(victim, step.content()).blocks() {
                // Views show a hit for nothing as blocked.
                combat::wound(row, shot.seat, 0.0, world, step);
            } else {
                casting::inflict(action, row, blow, world, step);
            }
        }
    }
}

#[inline]
fn is_struck(fighter: &Fighter, shot: &Shot, radius: f32) -> bool {
    fighter.touches(shot.position, radius) && fighter.seat != shot.seat
}
