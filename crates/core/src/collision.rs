//! A small collision world that gives the same bits on every machine: flat ground, blocks and ramps.
//!
//! Build a [`Terrain`] once for each map. Its queries change nothing and allocate nothing, so rollback needs no care.
//!
//! ```
//! # use matchlock_core as matchlock;
//! use matchlock::collision::{Body, Solid, Terrain};
//! use matchlock::math::{Vec3, vec2, vec3};
//!
//! let terrain = Terrain::new([Solid::block(vec3(4.0, 0.0, -9.0), vec3(5.0, 3.0, 9.0))]);
//! assert_eq!(terrain.ray(vec3(0.0, 1.0, 0.0), vec3(8.0, 1.0, 0.0)), Some(0.5));
//!
//! let walker = Body::new(0.5, 2.0).with_step_height(0.4);
//! let feet = terrain.sweep(walker, Vec3::ZERO, vec2(8.0, 2.0));
//! assert!(feet.distance(vec3(3.5, 0.0, 2.0)) < 0.01, "it slides along the wall");
//! ```

mod atlas;
mod body;
mod solid;
mod terrain;
#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub use body::Body;
pub use solid::{Solid, Uphill};
pub use terrain::Terrain;

use crate::math::{Vec3, max, min};

/// A stretch of a line, as shares of the way from its start to its end.
#[derive(Clone, Copy)]
struct Span {
    enter: f32,
    leave: f32,
}

impl Span {
    const WHOLE: Self = Self { enter: 0.0, leave: 1.0 };
    const NOTHING: Self = Self { enter: 1.0, leave: 0.0 };

    #[inline]
    fn between(self, first: f32, second: f32) -> Self {
        Self { enter: max(self.enter, min(first, second)), leave: min(self.leave, max(first, second)) }
    }

    /// Keeps the part behind a plane. The line starts `outside` it, and gets further out by `rate`.
    #[inline]
    fn behind(self, outside: f32, rate: f32) -> Self {
        if rate < 0.0 {
            Self { enter: max(self.enter, -outside / rate), ..self }
        } else if rate > 0.0 {
            Self { leave: min(self.leave, -outside / rate), ..self }
        } else if outside > 0.0 {
            Self::NOTHING
        } else {
            self
        }
    }

    #[inline]
    fn entry(self) -> Option<f32> {
        (self.enter <= self.leave).then_some(self.enter)
    }
}

/// A line, prepared for tests against many boxes.
struct Line {
    from: Vec3,
    along: Vec3,
    inverse: Vec3,
}

impl Line {
    #[inline]
    fn new(from: Vec3, to: Vec3) -> Self {
        let along = to - from;
        // A huge number serves for 1/0: infinity would give NaN for a line that lies in a face.
        Self { from, along, inverse: along.map(|part| if part.abs() < 1e-20 { 1e20 } else { 1.0 / part }) }
    }

    /// The share of the way at which it meets the ground.
    #[inline]
    fn grounding(&self) -> Option<f32> {
        Span::WHOLE.behind(self.from.y, self.along.y).entry()
    }

    #[inline]
    fn within(&self, low: Vec3, high: Vec3) -> Span {
        let (first, second) = ((low - self.from) * self.inverse, (high - self.from) * self.inverse);
        Span::WHOLE.between(first.x, second.x).between(first.y, second.y).between(first.z, second.z)
    }
}
