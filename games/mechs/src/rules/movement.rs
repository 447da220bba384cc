//! How a mech walks, turns and falls.

use std::f32::consts::{FRAC_PI_2, PI};

use matchlock::Moment;
use matchlock::math::{Vec2, Vec3, Vec3Swizzles, cos, max, min, turn_towards, vec3, wrap_angle, yaw_of};

use crate::content::Chassis;
use crate::{Input, Mech, Mechs};

/// The share of its speed that a mech has while its legs stand across the way that it wants to go.
const SIDESTEP: f32 = 0.6;

/// How far the legs may face from the turret before they swing round and walk the other way.
const MOST_TWIST: f32 = 0.65 * PI;

/// No sum of impulses takes a mech past this many metres a second.
pub const FASTEST: f32 = 200.0;

/// Moves one mech on by a tick. It reads nothing else of the world, so a client predicts it exactly.
pub fn walk(mech: &mut Mech, input: &Input, moment: &Moment<Mechs>) {
    let chassis = mech.chassis(moment.content());
    turn_turret(mech, input, chassis, moment);
    if std::mem::replace(&mut mech.shove.taken, mech.shove.count) != mech.shove.count {
        push(mech, mech.shove.push);
    }
    if !mech.airborne {
        let wish = input.walk();
        let pace = turn_legs(mech, wish, chassis.leg_turn_rate.to_radians() * moment.dt());
        let wanted = wish * (pace * mech.speed(moment.content()));
        let velocity = mech.velocity.xz().move_towards(wanted, chassis.acceleration * moment.dt());
        mech.velocity = vec3(velocity.x, 0.0, velocity.y);
    }
    slide(mech, moment);
    settle(mech, moment);
}

pub fn push(mech: &mut Mech, push: Vec3) {
    mech.velocity = (mech.velocity + push).clamp_length_max(FASTEST);
    mech.airborne |= push.y > 0.0;
}

pub fn turn_turret(mech: &mut Mech, input: &Input, chassis: &Chassis, moment: &Moment<Mechs>) {
    let turn = chassis.turret_turn_rate.to_radians() * moment.dt();
    let limit = moment.content().rules.pitch_limit.to_radians();
    mech.turret_yaw = turn_towards(mech.turret_yaw, input.yaw, turn);
    mech.turret_pitch = turn_towards(mech.turret_pitch, wrap_angle(input.pitch).clamp(-limit, limit), turn);
}

/// Lines the legs up with the walk, and returns the share of the mech's speed that they allow.
fn turn_legs(mech: &mut Mech, wish: Vec2, turn: f32) -> f32 {
    if wish == Vec2::ZERO {
        return 0.0;
    }
    let apart = |a: f32, b: f32| wrap_angle(a - b).abs();
    let ahead = yaw_of(vec3(wish.x, 0.0, wish.y));
    let nearer = if apart(ahead, mech.leg_yaw) <= FRAC_PI_2 { ahead } else { ahead + PI };
    let facing = if apart(nearer, mech.turret_yaw) <= MOST_TWIST { nearer } else { nearer + PI };
    mech.leg_yaw = turn_towards(mech.leg_yaw, facing, turn);
    SIDESTEP + (1.0 - SIDESTEP) * cos(mech.leg_yaw - ahead).abs()
}

/// Moves along the ground. A wall or the edge of the map takes away the speed that points into it.
fn slide(mech: &mut Mech, moment: &Moment<Mechs>) {
    let content = moment.content();
    let (body, from) = (content.body(mech.class), mech.position);
    let motion = mech.velocity.xz() * moment.dt();
    let feet = content.terrain().sweep(body, from, motion);
    let edge = content.map.reach(body);
    mech.position = vec3(feet.x.clamp(-edge, edge), feet.y, feet.z.clamp(-edge, edge));

    let moved = (mech.position - from).xz();
    if !moved.abs_diff_eq(motion, 1e-3) {
        let velocity = moved.clamp_length_max(motion.length()) / moment.dt();
        mech.velocity = vec3(velocity.x, mech.velocity.y, velocity.y);
    }
}

/// Follows the ground down a ramp or a step, and falls from anything higher. A ceiling ends a rise.
fn settle(mech: &mut Mech, moment: &Moment<Mechs>) {
    let content = moment.content();
    let body = content.body(mech.class);
    let ground = content.terrain().ground(body, mech.position);
    if mech.airborne || mech.position.y - ground > body.step_height {
        mech.velocity.y -= content.rules.gravity * moment.dt();
        let headroom =
            content.terrain().ceiling(body, mech.position).map(|y| y - body.height - mech.position.y);
        if let Some(headroom) = headroom.filter(|_| mech.velocity.y > 0.0) {
            mech.velocity.y = min(mech.velocity.y, headroom / moment.dt());
        }
        mech.position.y += mech.velocity.y * moment.dt();
        mech.airborne = mech.position.y > ground || mech.velocity.y > 0.0;
        mech.position.y = max(mech.position.y, ground);
    }
    if !mech.airborne {
        mech.position.y = ground;
        mech.velocity.y = 0.0;
    }
}
