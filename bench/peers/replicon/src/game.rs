//! The workload of `bench/src/hosting/games/arena.rs`, as Bevy systems.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use fastrand::Rng;

use crate::protocol::{Aim, Angle, Beacon, Centimetres, Pose, Projectile, SEATS, Status, TICK_RATE};

/// In metres and seconds.
const HALF_SIDE: f32 = 200.0;
const WALKING_SPEED: f32 = 8.0;
const DT: f32 = 1.0 / TICK_RATE as f32;

const TICKS_BETWEEN_SHOTS: u32 = 10;
const FLIGHT_TICKS: u32 = 30;
const SHOTS_IN_FLIGHT: usize = (FLIGHT_TICKS / TICKS_BETWEEN_SHOTS) as usize;
const BEACONS: usize = 5;

#[derive(Resource)]
pub struct Arena {
    tick: u32,
    random: Rng,
}

/// What only the server knows of a unit.
#[derive(Component)]
pub struct Unit {
    position: Vec3,
    body_yaw: f32,
    aim_yaw: f32,
    aim_pitch: f32,
    turn_rate: f32,
    /// A shot takes the entity of the one that ends on its tick, which is first here.
    projectiles: [Entity; SHOTS_IN_FLIGHT],
}

pub fn start(world: &mut World, number: usize) {
    let mut random = Rng::with_seed(number as u64);
    for seat in 0..SEATS as u8 {
        let projectiles = std::array::from_fn(|_| world.spawn((Replicated, Projectile::default())).id());
        let unit = Unit::new(projectiles, &mut random);
        let status = Status { seat, health: u16::MAX, ammunition: u8::MAX, ability: 0 };
        world.spawn((Replicated, unit.pose(), status, unit));
    }
    for _ in 0..BEACONS {
        world.spawn((Replicated, Beacon::default()));
    }
    world.insert_resource(Arena { tick: 0, random });
}

pub fn step(
    mut arena: ResMut<Arena>,
    mut units: Query<(&mut Unit, &mut Pose, &mut Status)>,
    mut projectiles: Query<&mut Projectile>,
    mut beacons: Query<&mut Beacon>,
) -> Result {
    let Arena { tick, random } = &mut *arena;
    *tick += 1;
    for (mut unit, mut pose, mut status) in &mut units {
        unit.walk(random);
        unit.drift(random);
        pose.set_if_neq(unit.pose());
        if about_every(1, random) {
            status.health = status.health.wrapping_sub(random.u16(1..2_000));
        }
        if about_every(5, random) {
            status.ability = (status.ability + 1) % 4;
        }
        if (*tick + u32::from(status.seat)).is_multiple_of(TICKS_BETWEEN_SHOTS) {
            status.ammunition = status.ammunition.wrapping_sub(1);
            *projectiles.get_mut(unit.projectiles[0])? =
                Projectile { origin: pose.position, direction: pose.aim, born: *tick as u16 };
            unit.projectiles.rotate_left(1);
        }
    }
    for mut beacon in &mut beacons {
        if about_every(10, random) {
            *beacon = Beacon { owner: random.u8(..3), progress: random.u8(..) };
        }
    }
    Ok(())
}

impl Unit {
    fn new(projectiles: [Entity; SHOTS_IN_FLIGHT], random: &mut Rng) -> Self {
        Self {
            position: on_terrain(within(HALF_SIDE, random), within(HALF_SIDE, random)),
            body_yaw: within(PI, random),
            aim_yaw: within(PI, random),
            aim_pitch: 0.0,
            turn_rate: within(1.5, random),
            projectiles,
        }
    }

    fn walk(&mut self, random: &mut Rng) {
        if about_every(1, random) {
            self.turn_rate = within(1.5, random);
        }
        self.body_yaw += self.turn_rate * DT;
        let (sine, cosine) = self.body_yaw.sin_cos();
        let Vec3 { x, z, .. } = self.position - vec3(sine, 0.0, cosine) * WALKING_SPEED * DT;
        if x.abs() > HALF_SIDE || z.abs() > HALF_SIDE {
            self.body_yaw += PI;
        } else {
            self.position = on_terrain(x, z);
        }
    }

    fn drift(&mut self, random: &mut Rng) {
        self.aim_yaw += within(0.03, random);
        self.aim_pitch = (self.aim_pitch + within(0.015, random)).clamp(-1.0, 1.0);
    }

    fn pose(&self) -> Pose {
        Pose {
            position: Centimetres::from_metres(self.position),
            body_yaw: Angle::from_radians(self.body_yaw),
            aim: Aim { yaw: Angle::from_radians(self.aim_yaw), pitch: Angle::from_radians(self.aim_pitch) },
        }
    }
}

fn on_terrain(x: f32, z: f32) -> Vec3 {
    vec3(x, 4.0 * ((x * 0.05).sin() + (z * 0.04).sin()), z)
}

/// Evenly from `-limit` to `limit`.
pub fn within(limit: f32, random: &mut Rng) -> f32 {
    (random.f32() * 2.0 - 1.0) * limit
}

fn about_every(seconds: u32, random: &mut Rng) -> bool {
    random.u32(..seconds * TICK_RATE) == 0
}
