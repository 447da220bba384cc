//! Under quorum a mech's own client moves it, and the server only bounds how far.

use matchlock::math::{Vec3, Vec3Swizzles, max};
use matchlock::{Replicate, Step, Tick};

use super::movement::{self, FASTEST};
use crate::{Input, Mech, Mechs};

/// A mech that is faster than it walks slows by about this share of its acceleration, even while it steers aside.
const BRAKING: f32 = 0.75;

/// In seconds: how long a thrown mech may go on falling, as from a roof.
const LONGEST_FALL: f32 = 1.5;

/// A mech that nothing has thrown climbs at most so many times as fast as it walks.
const STEEPEST: f32 = 2.0;

/// What a client says of its mech. The turret is not in it: the server turns that from the input, at its own rate.
#[derive(Debug, Clone, Copy, Replicate)]
pub struct Pose {
    /// These two name the mech, and its last teleport.
    deployed: Tick,
    teleports: u8,
    #[replicate(precision = 1.0 / 64.0)]
    position: Vec3,
    #[replicate(precision = 1.0 / 8.0)]
    velocity: Vec3,
    #[replicate(angle = 256)]
    leg_yaw: f32,
    airborne: bool,
    shoves_taken: u8,
}

/// Somebody else's push, which waits here for the mech's client to take it.
#[derive(Debug, Default, Clone, Copy, Replicate)]
pub struct Shove {
    pub(super) count: u8,
    pub(super) taken: u8,
    #[replicate(precision = 1.0 / 8.0, interpolate = step)]
    pub(super) push: Vec3,
}

/// The most speed that impulses, or a faster walk, can have left a mech with.
#[derive(Debug, Default, Clone, Copy, Replicate)]
pub struct Momentum {
    speed: f32,
    /// It keeps that speed for as long as it says that it is in the air, or has yet to take a shove, up to this tick.
    lands: Tick,
}

impl Pose {
    pub(super) fn of(mech: &Mech) -> Self {
        let &Mech { deployed, teleports, position, velocity, leg_yaw, airborne, shove, .. } = mech;
        Self { deployed, teleports, position, velocity, leg_yaw, airborne, shoves_taken: shove.taken }
    }

    fn is_of(&self, mech: &Mech) -> bool {
        (self.deployed, self.teleports) == (mech.deployed, mech.teleports)
    }

    pub(super) fn give(&self, mech: &mut Mech) {
        if self.is_of(mech) {
            (mech.position, mech.velocity) = (self.position, self.velocity.clamp_length_max(FASTEST));
            (mech.leg_yaw, mech.airborne, mech.shove.taken) =
                (self.leg_yaw, self.airborne, self.shoves_taken);
        }
    }
}

/// The server's part of a mech's move.
pub fn follow(mech: &mut Mech, input: &Input, step: &mut Step<Mechs>) {
    let (content, chassis) = (step.content(), mech.chassis(step.content()));
    movement::turn_turret(mech, input, chassis, step);
    let speed = max(mech.speed(content), mech.momentum.speed);
    let is_thrown =
        (mech.airborne || mech.shove.taken != mech.shove.count) && step.tick() < mech.momentum.lands;
    mech.momentum.speed = speed - if is_thrown { 0.0 } else { chassis.acceleration * BRAKING * step.dt() };
    let climb = if step.tick() < mech.momentum.lands { 0.0 } else { 1.0 / STEEPEST };
    let distance = |pose: &Pose| {
        let moved = pose.position - mech.position;
        pose.is_of(mech).then(|| max(moved.xz().length(), moved.y * climb))
    };
    if let Some(pose) = step.reported_pose(mech.seat, speed, distance) {
        pose.give(mech);
        // Missiles lead their target by it.
        let level = mech.velocity.xz().clamp_length_max(speed);
        (mech.velocity.x, mech.velocity.z) = (level.x, level.y);
        // As far as the server can tell, the map is its square and the sky over it.
        let edge = Vec3::new(content.map.size / 2.0, content.map.size, content.map.size / 2.0);
        mech.position = mech.position.clamp(-edge.with_y(0.0), edge);
    }
}

/// The server's part of an impulse. `is_foreign` says that the mech's client cannot have predicted it.
pub fn allow(mech: &mut Mech, push: Vec3, is_foreign: bool, step: &Step<Mechs>) {
    let content = step.content();
    let speed = max(mech.speed(content), mech.momentum.speed) + push.xz().length();
    let lands = step.after(2.0 * max(push.y, 0.0) / content.rules.gravity + LONGEST_FALL);
    mech.momentum = Momentum { speed, lands: lands.max(mech.momentum.lands) };
    if is_foreign {
        mech.shove = Shove { count: mech.shove.count.wrapping_add(1), push, ..mech.shove };
    }
}
