//! Rapier's state, as Matchlock can clone and save it.

use std::mem;

use matchlock::Seat;
use matchlock::math::{Quat, Vec3};
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Content;
use crate::level::Level;

#[derive(Clone, Copy)]
pub enum Body {
    Marble(Seat),
    Crate(usize),
}

/// All that lasts from step to step. The pipeline is working space, and is made anew for each.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Physics {
    gravity: Vector,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    /// Between steps it is a stand-in, so that no checksum or checkpoint has to hold the level's mesh.
    ground: ColliderHandle,
    marbles: Vec<RigidBodyHandle>,
    crates: Vec<RigidBodyHandle>,
}

impl Physics {
    pub(crate) fn new(content: &Content, seats: usize) -> Self {
        let (rules, level) = (&content.rules, content.level());
        let mut physics = Self::on(level.ground.clone());
        physics.gravity = Vector::NEG_Y * rules.gravity;
        physics.swap_ground(stand_in());

        let ball = ColliderBuilder::ball(rules.marble_radius).density(3.0).friction(0.9).restitution(0.4);
        let marble = RigidBodyBuilder::dynamic().linear_damping(0.6).angular_damping(0.6);
        physics.marbles = level.starts[..seats].iter().map(|&at| physics.add(&marble, &ball, at)).collect();

        let half = rules.crate_size / 2.0;
        let (cube, loose) =
            (ColliderBuilder::cuboid(half, half, half).density(0.4), RigidBodyBuilder::dynamic());
        physics.crates = level.crates.iter().map(|&at| physics.add(&loose, &cube, at)).collect();
        physics
    }

    /// The collider as it is once Rapier has taken note of it. Put in its own place, it then counts as unchanged, and
    /// so its contacts last and what rests on it can sleep.
    pub(crate) fn settle(ground: Collider) -> Collider {
        Self::on(ground).swap_ground(stand_in())
    }

    pub(crate) fn step(&mut self, level: &Level, dt: f32) {
        let stand_in = self.swap_ground(level.ground.clone());
        self.run_pipeline(dt);
        self.swap_ground(stand_in);
    }

    /// Changes a body's velocity by so much.
    pub(crate) fn nudge(&mut self, body: Body, change: Vec3) {
        let body = self.body_mut(body);
        body.apply_impulse(vector(change) * body.mass(), true);
    }

    /// Puts a body somewhere, upright and at rest.
    pub fn place(&mut self, body: Body, position: Vec3) {
        let body = self.body_mut(body);
        body.set_position(Pose::from_translation(vector(position)), true);
        body.set_linvel(Vector::ZERO, true);
        body.set_angvel(Vector::ZERO, true);
    }

    pub(crate) fn pose(&self, body: Body) -> (Vec3, Quat) {
        let body = &self.bodies[self.handle(body).expect("the world has it")];
        (body.translation().to_array().into(), Quat::from_array(body.rotation().to_array()))
    }

    /// `None` where the physics is not known.
    pub fn velocity(&self, body: Body) -> Option<Vec3> {
        Some(self.bodies[self.handle(body)?].linvel().to_array().into())
    }

    fn on(ground: Collider) -> Self {
        let mut physics = Self::default();
        physics.ground = physics.colliders.insert(ground);
        physics.run_pipeline(IntegrationParameters::default().dt);
        physics
    }

    fn add(&mut self, body: &RigidBodyBuilder, collider: &ColliderBuilder, at: Vec3) -> RigidBodyHandle {
        let handle = self.bodies.insert(body.clone().translation(vector(at)));
        self.colliders.insert_with_parent(collider.build(), handle, &mut self.bodies);
        handle
    }

    fn swap_ground(&mut self, ground: Collider) -> Collider {
        mem::replace(&mut self.colliders[self.ground], ground)
    }

    fn run_pipeline(&mut self, dt: f32) {
        PhysicsPipeline::new().step(
            self.gravity,
            &IntegrationParameters { dt, ..IntegrationParameters::default() },
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut ImpulseJointSet::new(),
            &mut MultibodyJointSet::new(),
            &mut SoftBodySet::default(),
            &mut CCDSolver::new(),
            &(),
            &(),
        );
    }

    fn handle(&self, body: Body) -> Option<RigidBodyHandle> {
        match body {
            Body::Marble(seat) => self.marbles.get(seat.index()).copied(),
            Body::Crate(index) => self.crates.get(index).copied(),
        }
    }

    fn body_mut(&mut self, body: Body) -> &mut RigidBody {
        let handle = self.handle(body).expect("the world has it");
        &mut self.bodies[handle]
    }
}

fn stand_in() -> Collider {
    ColliderBuilder::ball(1.0).build()
}

/// Rapier has another version of glam than Matchlock.
pub(crate) fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}
