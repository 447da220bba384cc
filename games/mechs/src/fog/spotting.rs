//! Finding the mechs that the other team sees, or may be about to.
//!
//! A player's screen is up to 400 ms behind their own mech. So a mech is sent as soon as any place that it can reach
//! in that time may be seen from any place that an enemy can reach, on foot or by an ability.

use matchlock::math::{Vec3, Vec3Swizzles, direction, max, min};
use matchlock::{Moment, Tick};

use super::Prospect;
use super::screens::Patch;
use crate::blocks::Sensors;
use crate::{Content, Mech, Mechs, World};

/// The longest view lag that is allowed for, in seconds.
const VIEW_LAG: f32 = 0.4;

/// Each mech is looked for on one tick in this many.
const LOOK_EVERY: u32 = 3;

/// How long a mech is sent after it was spotted, in seconds. It is looked for again half way through.
const MEMORY: f32 = 0.4;

/// How many metres a ramp may lift a mech within the view lag.
const CLIMB: f32 = 2.0;

/// A mech that is thrown faster than it walks slows by this share of its acceleration, even while it steers aside.
const BRAKING: f32 = 0.4;

/// A player's camera turns about a point this many of the mech's heights, and [`CLIMB`], above its feet.
const VANTAGE: f32 = 1.1;

/// The camera trails that point by this many of the mech's heights, unless a wall is in the way.
const BOOM: f32 = 2.85;

/// The cosine of the widest angle from the aim at which a mech is on the screen.
const ON_SCREEN: f32 = 0.5;

pub fn look(world: &mut World, moment: &Moment<Mechs>) {
    let tick = moment.tick();
    let has_newcomer = world.mechs.values().any(|mech| tick.since(mech.arrived) <= 1);
    let is_due = |mech: &Mech| has_newcomer || (tick.0 + u32::from(mech.seat.0)).is_multiple_of(LOOK_EVERY);
    // A prospect serves enemies' looks until it is renewed, and each of those until the next.
    let horizon = moment.setup().ticks(VIEW_LAG) + 2 * (LOOK_EVERY - 1);
    for index in 0..world.mechs.len() {
        let Some((id, mech)) = world.mechs.iter().nth(index).filter(|(_, mech)| is_due(mech)) else {
            continue;
        };
        let prospect = Prospect::of(Sensors { mech, world, moment: *moment }, horizon);
        if let Some(mech) = world.mechs.get_mut(id) {
            mech.prospect = prospect;
        }
    }
    for index in 0..world.mechs.len() {
        let Some((id, mech)) = world.mechs.iter().nth(index) else { break };
        if is_due(mech)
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

/// Having seen a mech teleport away tells nothing of where it went. It is looked for afresh on the same tick.
pub fn lose(mech: &mut Mech, tick: Tick) {
    (mech.spotted_until, mech.arrived) = (Tick(0), tick);
}

/// An anchor counts for nothing, or it would give away a mech that is far behind cover.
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
    let position = mech.position;
    let (ahead, pivot) = (direction(mech.turret_yaw, 0.0), position.with_y(eyes.height));
    let boom = -ahead * (BOOM * mech.chassis(content).height);
    if (place - position - boom).normalize_or_zero().dot(ahead) < ON_SCREEN {
        return None;
    }
    // It is taken to stop half way to a wall, or its patch would reach through that wall.
    let room = content.terrain().ray(pivot, pivot + boom).map_or(1.0, |share| 0.5 * share);
    let shift = boom.xz() * room;
    Some(Patch { low: eyes.low + shift, high: eyes.high + shift, ..eyes })
}

/// Where a disc, this high above a mech's feet, can get within the view lag of any tick before the next look.
fn reach(mech: &Mech, radius: f32, height: f32, moment: &Moment<Mechs>) -> Patch {
    let Mech { position, velocity, .. } = *mech;
    let (content, Prospect { speed, push, lift }) = (moment.content(), mech.prospect);
    let seconds = VIEW_LAG + (LOOK_EVERY - 1) as f32 * moment.dt();
    let (gravity, upward) = (content.rules.gravity, max(velocity.y, 0.0) + lift);
    let rising = min(seconds, upward / gravity);
    let jump = (upward - 0.5 * gravity * rising) * rising;

    let acceleration = mech.chassis(content).acceleration;
    let braking = if mech.airborne || lift > 0.0 { 0.0 } else { BRAKING * acceleration };
    // The furthest along one axis, from a speed along it: its legs bring it to its walking speed.
    let travel = |from: f32| {
        let start = from + push;
        let rate = if start > speed { -braking } else { acceleration };
        let changing = if rate == 0.0 { seconds } else { min(seconds, (speed - start) / rate) };
        max(0.0, (start + 0.5 * rate * changing) * changing + speed * (seconds - changing))
    };
    Patch {
        low: position.xz() - (-velocity.xz()).map(travel) - radius,
        high: position.xz() + velocity.xz().map(travel) + radius,
        height: position.y + height + max(CLIMB, jump),
    }
}
