//! What the game makes of a glTF scene. Every mesh is solid, and the names of nodes mark places.

mod scene;

use matchlock::Seat;
use matchlock::math::{Vec3, min};
use rapier3d::prelude::{Collider, ColliderBuilder, TriMeshFlags};

pub use self::scene::Scene;
use crate::physics::vector;
use crate::{Physics, SEATS};

const MAX_GATES: usize = 256;
const MAX_CRATES: usize = 40;

/// In metres: how far below the level's lowest point a fall ends.
const DROP: f32 = 6.0;

pub struct Level {
    pub gates: Vec<Vec3>,
    pub starts: Vec<Vec3>,
    pub crates: Vec<Vec3>,
    pub bottom: f32,
    pub(crate) ground: Collider,
}

impl Level {
    /// The error follows the words "the file".
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let scene = Scene::read(file)?;
        let places = |kind: &str, least: usize, most: usize| {
            let found: Vec<_> = scene.places(kind).collect();
            let count = found.len();
            (least..=most).contains(&count).then_some(found).ok_or_else(|| {
                format!(
                    "has {count} nodes named `{kind}` or like `{kind}.001`, but needs from {least} to {most}"
                )
            })
        };
        let (gates, starts) = (places("gate", 2, MAX_GATES)?, places("start", SEATS, Seat::LIMIT)?);
        let crates = places("crate", 0, MAX_CRATES)?;
        let lowest = scene.vertices.iter().map(|vertex| vertex.y).reduce(min).ok_or("has no triangles")?;

        // Without the first flag a marble bumps over the edges between triangles.
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
        let vertices = scene.vertices.into_iter().map(vector).collect();
        let mesh = ColliderBuilder::trimesh_with_flags(vertices, scene.triangles, flags)
            .map_err(|cause| format!("has a mesh that Rapier refuses: {cause}"))?;
        Ok(Self { gates, starts, crates, bottom: lowest - DROP, ground: Physics::settle(mesh.build()) })
    }

    /// The next for a marble that has passed so many.
    pub fn gate(&self, passed: u16) -> Vec3 {
        self.gates[usize::from(passed) % self.gates.len()]
    }
}
