//! How a bot walks.

use std::f32::consts::PI;

use matchlock::math::{Vec2, Vec3, Vec3Swizzles, direction};

use super::{Bot, Mind};
use crate::Mech;

/// Within this share of a beacon's radius a bot has arrived, and roams.
const ROAMING: f32 = 0.7;

/// An enemy within this many metres slows a bot's march, so that it fights it out.
const CLOSE_QUARTERS: f32 = 70.0;

/// Other mechs push a bot away from within this many of its radii.
const ELBOW_ROOM: f32 = 4.0;

/// A bot is stuck once it has had less than this share of its speed for this many seconds.
const STALLED_PACE: f32 = 0.2;
const STALLED_SECONDS: f32 = 0.8;
const ESCAPE_SECONDS: f32 = 1.0;

pub struct Course {
    /// The way that its route goes.
    pub ahead: Vec2,
    /// The same with dodging, of length 1.
    pub walk: Vec2,
}

pub fn course(bot: &Bot, goal: Option<u8>, target: Option<&Mech>) -> Course {
    let here = bot.mech.position;
    let ahead = (waypoint(bot, goal.unwrap_or_default().into()) - here).xz().normalize_or(Vec2::X);
    if bot.spot.is_some_and(|spot| !spot.is_open()) {
        return Course { ahead, walk: ahead };
    }
    let walk = match target {
        Some(target) => {
            let (towards, distance) = (target.position - here).xz().normalize_and_length();
            let side = if bot.whim("strafe", 1.1).chance(0.5) { 1.0 } else { -1.0 };
            ahead * if distance < CLOSE_QUARTERS { 0.9 } else { 1.3 } + towards.perp() * side
        }
        None => ahead + ahead.perp() * (0.5 * bot.drift("weave", 0.9)),
    };
    Course { ahead, walk: (walk + shove(bot)).normalize_or(ahead) }
}

fn waypoint(bot: &Bot, goal: usize) -> Vec3 {
    let (here, rules) = (bot.mech.position, &bot.content.rules);
    let destination = bot.content.map.destinations().nth(goal).unwrap_or_default();
    let radius = rules.beacon_radius * ROAMING;
    if rules.in_zone(destination, here) && here.distance(destination) < radius {
        return destination + direction(bot.whim("roam", 2.0).between(-PI..PI), 0.0) * (radius * ROAMING);
    }
    bot.spot.and_then(|spot| spot.waypoint_to(goal)).unwrap_or(destination)
}

/// Away from the mechs that it is about to walk into.
fn shove(bot: &Bot) -> Vec2 {
    let room = ELBOW_ROOM * bot.mech.chassis(bot.content).radius;
    let offsets = bot.world.mechs.values().map(|other| (bot.mech.position - other.position).xz());
    let near = offsets.filter(|offset| offset.length_squared() < room * room);
    near.map(|offset| 3.0 * (offset.normalize_or_zero() - offset / room)).sum()
}

/// The way out, for a bot that its route does not move.
pub fn unstick(bot: &Bot, mind: &mut Mind) -> Option<Vec2> {
    let (mech, moment) = (bot.mech, bot.moment);
    let slow = mech.velocity.length() < STALLED_PACE * mech.speed(bot.content);
    mind.stalled = if slow { mind.stalled.saturating_add(1) } else { 0 };
    if u32::from(mind.stalled) >= moment.setup().ticks(STALLED_SECONDS) {
        mind.stalled = 0;
        mind.escape_ends = moment.after(ESCAPE_SECONDS);
    }
    (moment.tick() < mind.escape_ends)
        .then(|| direction(bot.whim_of_spell("escape", mind.escape_ends.0).between(-PI..PI), 0.0).xz())
}
