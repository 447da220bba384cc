//! Walking, being thrown, and sliding round whatever is in the way.

use matchlock::math::{Vec2, min};
use matchlock::{Moment, Step, Tick};

use crate::{Brawl, Fighter, Input, World, along};

/// The share of a push that is left after a tick. So one of 10 m/s carries a fighter about 2 m.
const GLIDE: f32 = 0.83;
/// In metres a second. Rounding would keep a slower push for ever.
const SLOWEST_PUSH: f32 = 0.5;
const FASTEST_PUSH: f32 = 60.0;
/// No single move is longer, so none reaches past the middle of a rock.
const STRIDE: f32 = 1.0;
/// No push or overlap needs so many, but a world that a client is sent may hold any numbers.
const MOST_STRIDES: u32 = 32;
/// A blow throws a fighter of this radius at its full force, and a larger one less.
const LIGHTWEIGHT: f32 = 1.2;
/// For this many ticks a fighter faces the way that it struck, whichever way it walks.
const SWING: u32 = 8;

pub fn walk(fighter: &mut Fighter, input: &Input, haste: f32, moment: &Moment<Brawl>) {
    if input.walk {
        let speed = fighter.base_speed(moment.setup()) * haste;
        if fighter.struck == Tick(0) || moment.tick().since(fighter.struck) >= SWING {
            fighter.facing = input.heading;
        }
        slide(fighter, along(input.heading) * speed * moment.dt(), moment);
    }
}

/// For a fighter's own dashes and lunges.
pub fn propel(fighter: &mut Fighter, velocity: Vec2) {
    fighter.push = (fighter.push + velocity).clamp_length_max(FASTEST_PUSH);
}

pub fn knock(fighter: &mut Fighter, velocity: Vec2) {
    propel(fighter, velocity * min(LIGHTWEIGHT / fighter.radius, 1.0));
}

/// Moves fighters by their pushes, then parts those that overlap. The smaller gives way more.
pub fn collide(world: &mut World, step: &Step<Brawl>) {
    let simulated = |fighter: &Fighter| step.input(fighter.seat).is_some();
    let fighters = world.fighters.values_mut().into_slice();
    for fighter in fighters.iter_mut().filter(|fighter| fighter.push != Vec2::ZERO && simulated(fighter)) {
        slide(fighter, fighter.push * step.dt(), step);
        let push = fighter.push * GLIDE;
        fighter.push = if push.length() < SLOWEST_PUSH { Vec2::ZERO } else { push };
    }
    let mut rest = fighters;
    while let [one, others @ ..] = rest {
        for other in others.iter_mut() {
            if !one.is_within(0.0, other) {
                continue;
            }
            let apart = other.position - one.position;
            let overlap = apart.normalize_or(Vec2::X) * (one.radius + other.radius - apart.length());
            let (one_mass, other_mass) = (one.radius * one.radius, other.radius * other.radius);
            let share = one_mass / (one_mass + other_mass);
            if simulated(one) {
                slide(one, overlap * (share - 1.0), step);
            }
            if simulated(other) {
                slide(other, overlap * share, step);
            }
        }
        // One that stands still may have grown into a rock.
        if simulated(one) {
            one.position = step.content().map.make_room(one.position, one.radius);
        }
        rest = others;
    }
}

fn slide(fighter: &mut Fighter, way: Vec2, moment: &Moment<Brawl>) {
    let strides = ((way.length() / STRIDE) as u32).min(MOST_STRIDES) + 1;
    for _ in 0..strides {
        fighter.position =
            moment.content().map.make_room(fighter.position + way / strides as f32, fighter.radius);
    }
}
