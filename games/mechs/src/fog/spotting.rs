//! Finding the mechs that the other team sees, or may be about to.
//!
//! A player's screen is up to 400 ms behind their own mech. So a mech is sent as soon as any place that it can reach
//! in that time may be seen from any place that an enemy can reach.

use matchlock::Moment;
use matchlock::math::{Vec2, Vec3, Vec3Swizzles, direction};

use super::screens::Patch;
use crate::{Content, Mech, Mechs, World};

/// The longest view lag that is allowed for, in seconds.
const VIEW_LAG: f32 = 0.4;

/// Each mech is looked for on one tick in this many.
const LOOK_EVERY: u32 = 3;

/// How long a mech is sent after it was spotted, in seconds. It is looked for again half way through.
const MEMORY: f32 = 0.4;

/// How many metres a ramp may lift a mech within the view lag.
const CLIMB: f32 = 2.0;

/// A player's camera turns about a point this many of the mech's heights, and [`CLIMB`], above its feet.
const VANTAGE: f32 = 1.1;

/// The camera trails that point by this many of the mech's heights, unless a wall is in the way.
const BOOM: f32 = 2.85;

/// The cosine of the widest angle from the aim at which a mech is on the screen.
const ON_SCREEN: f32 = 0.5;

pub fn look(world: &mut World, moment: &Moment<Mechs>) {
    let tick = moment.tick();
    let has_newcomer = world.mechs.values().any(|mech| tick.since(mech.deployed) <= 1);
    for index in 0..world.mechs.len() {
        let Some((id, mech)) = world.mechs.iter().nth(index) else { break };
        let is_due = has_newcomer || (tick.0 + u32::from(mech.seat.0)).is_multiple_of(LOOK_EVERY);
        if is_due
            && !mech.is_spotted(moment.after(MEMORY / 2.0))
            && is_exposed(mech, world, moment)
            && let Some(mech) = world.mechs.get_mut(id)
        {
            spot(mech, moment);
        }
    }
}

/// Shows a mech to the other team for a moment.
pub fn spot(mech: &mut Mech, moment: &Moment<Mechs>) {
    mech.spotted_until = moment.after(MEMORY);
}

fn is_exposed(mech: &Mech, world: &World, moment: &Moment<Mechs>) -> bool {
    let content = moment.content();
    let chassis = mech.chassis(content);
    let body = reach(mech, chassis.radius, chassis.height, moment);
    world.enemies_of(mech.seat, moment.setup()).any(|(_, enemy)| {
        let eyes = reach(enemy, 0.0, VANTAGE * enemy.chassis(content).height, moment);
        enemy.position.distance(mech.position) <= content.rules.close_by
            || !content.screens().hide(eyes, body)
            || chase_camera(enemy, eyes, mech.position, content)
                .is_some_and(|lens| !content.screens().hide(lens, body))
    })
}

/// Where a pilot's camera can get, if it faces a place. It sees round corners that the mech has already passed.
fn chase_camera(mech: &Mech, eyes: Patch, place: Vec3, content: &Content) -> Option<Patch> {
    let (ahead, pivot) = (direction(mech.turret_yaw, 0.0), mech.position.with_y(eyes.height));
    let boom = -ahead * (BOOM * mech.chassis(content).height);
    if (place - mech.position - boom).normalize_or_zero().dot(ahead) < ON_SCREEN {
        return None;
    }
    // It is taken to stop half way to a wall, or its patch would reach through that wall.
    let room = content.terrain().ray(pivot, pivot + boom).map_or(1.0, |share| 0.5 * share);
    let shift = boom.xz() * room;
    Some(Patch { low: eyes.low + shift, high: eyes.high + shift, ..eyes })
}

/// Where a disc, this high above a mech's feet, can get within the view lag of any tick before the next look.
fn reach(mech: &Mech, radius: f32, height: f32, moment: &Moment<Mechs>) -> Patch {
    let chassis = mech.chassis(moment.content());
    let seconds = VIEW_LAG + (LOOK_EVERY - 1) as f32 * moment.dt();
    let (drift, swerve) = (mech.velocity.xz() * seconds, 0.5 * chassis.acceleration * seconds * seconds);
    let furthest = Vec2::splat(chassis.speed * seconds);
    Patch {
        low: mech.position.xz() + (drift - swerve).clamp(-furthest, Vec2::ZERO) - radius,
        high: mech.position.xz() + (drift + swerve).clamp(Vec2::ZERO, furthest) + radius,
        height: mech.position.y + height + CLIMB,
    }
}
