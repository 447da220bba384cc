//! Proves that the map hides one area from another.
//!
//! A few rays would miss the gap between two buildings. But a block is convex: if it stops every line between the
//! corners of two rectangles, it stops every line between the rectangles.

use matchlock::collision::Atlas;
use matchlock::math::{Vec2, Vec3Swizzles, max, min, vec2};

use crate::content::{Block, Map};

/// How often two patches are halved in search of a block for each part. Past that they count as in sight.
const MOST_SPLITS: u32 = 12;

/// A level rectangle, and everything under it.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub low: Vec2,
    pub high: Vec2,
    pub height: f32,
}

/// The blocks that nothing can be seen under.
#[derive(Debug)]
pub struct Screens(Atlas<Patch>);

impl Screens {
    pub fn new(map: &Map) -> Self {
        let carries = |base: &Block, block: &Block| {
            base.min.y <= 0.0
                && base.max.y >= block.min.y
                && base.min.xz().cmple(block.min.xz()).all()
                && base.max.xz().cmpge(block.max.xz()).all()
        };
        let grounded = map.blocks.iter().filter(|block| map.blocks.iter().any(|base| carries(base, block)));
        let patch = |block: &Block| Patch { low: block.min.xz(), high: block.max.xz(), height: block.max.y };
        let mut screens: Vec<_> = grounded.map(patch).collect();
        // The tallest hide the most, so they are tried first.
        screens.sort_by(|a, b| b.height.total_cmp(&a.height));
        Self(Atlas::new(&screens, |screen| (screen.low, screen.high)))
    }

    /// Whether it is certain that no point of one patch can see any of the other.
    pub fn hide(&self, a: Patch, b: Patch) -> bool {
        self.hide_within(a, b, MOST_SPLITS)
    }

    fn hide_within(&self, a: Patch, b: Patch, splits: u32) -> bool {
        let (from, to, lowest) = (a.middle(), b.middle(), min(a.height, b.height));
        let middle = Lines::new(a, b, [(from, to)]);
        let corners = Lines::new(a, b, [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]);
        let mut is_blocked = false;
        for screen in self.0.along(from, to).filter(|screen| screen.height >= lowest && screen.stops(&middle))
        {
            if screen.stops(&corners) {
                return true;
            }
            is_blocked = true;
        }
        let (larger, other) = if a.size().max_element() >= b.size().max_element() { (a, b) } else { (b, a) };
        is_blocked
            && splits > 0
            && larger.halves().iter().all(|&half| self.hide_within(half, other, splits - 1))
    }
}

impl Patch {
    fn size(self) -> Vec2 {
        self.high - self.low
    }

    fn middle(self) -> Vec2 {
        self.low.midpoint(self.high)
    }

    fn halves(self) -> [Self; 2] {
        let size = self.size();
        let half = if size.x >= size.y { vec2(0.5 * size.x, 0.0) } else { vec2(0.0, 0.5 * size.y) };
        [Self { high: self.high - half, ..self }, Self { low: self.low + half, ..self }]
    }

    /// Whether it stops them all: none may leave it along one axis before the last has entered along the other.
    #[inline]
    fn stops<const N: usize>(&self, lines: &Lines<N>) -> bool {
        let (enter_x, leave_x) = lines.x.all_between(self.low.x, self.high.x);
        let (enter_z, leave_z) = lines.z.all_between(self.low.y, self.high.y);
        let lowest_at = if lines.rise >= 0.0 { max(enter_x, enter_z) } else { min(leave_x, leave_z) };
        (enter_x <= leave_z) & (enter_z <= leave_x) && lines.height + lines.rise * lowest_at <= self.height
    }
}

/// Every line that runs along `x` in one of `N` ways, and along `z` in one of `N`. So four and four stand for the
/// sixteen between two rectangles' corners.
struct Lines<const N: usize> {
    x: Runs<N>,
    z: Runs<N>,
    height: f32,
    rise: f32,
}

impl<const N: usize> Lines<N> {
    /// From the height of one patch to that of another.
    #[inline]
    fn new(a: Patch, b: Patch, ends: [(Vec2, Vec2); N]) -> Self {
        let x = Runs::new(ends.map(|(from, to)| (from.x, to.x)));
        let z = Runs::new(ends.map(|(from, to)| (from.y, to.y)));
        Self { x, z, height: a.height, rise: b.height - a.height }
    }
}

/// How some lines run along one axis.
struct Runs<const N: usize> {
    start: [f32; N],
    /// The share of a line that a metre is. It is finite, so that no product is NaN.
    per_metre: [f32; N],
}

impl<const N: usize> Runs<N> {
    #[inline]
    fn new(ends: [(f32, f32); N]) -> Self {
        let per_metre = ends.map(|(from, to)| (to - from).recip().clamp(-1e9, 1e9));
        Self { start: ends.map(|(from, _)| from), per_metre }
    }

    /// The shares of the way at which the last comes between two edges, and at which the first leaves them.
    #[inline]
    fn all_between(&self, low: f32, high: f32) -> (f32, f32) {
        self.start.iter().zip(self.per_metre).fold((0.0, 1.0), |(enter, leave), (start, per_metre)| {
            let (low, high) = ((low - start) * per_metre, (high - start) * per_metre);
            (max(enter, min(low, high)), min(leave, max(low, high)))
        })
    }
}
