//! Proves that the map hides one area from another.
//!
//! A few rays would miss the gap between two buildings. But a block is convex: if it stops every line between the
//! corners of two rectangles, it stops every line between the rectangles.

use matchlock::math::{Vec2, Vec3, Vec3Swizzles, max, min, vec2, vec3};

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
pub struct Screens(Vec<Patch>);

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
        Self(screens)
    }

    /// Whether it is certain that no point of one patch can see any of the other.
    pub fn hide(&self, a: Patch, b: Patch) -> bool {
        self.hide_within(a, b, MOST_SPLITS)
    }

    fn hide_within(&self, a: Patch, b: Patch, splits: u32) -> bool {
        let (middle, lowest) = (Line::new(a.middle(), b.middle()), min(a.height, b.height));
        let tall = self.0.iter().take_while(|screen| screen.height >= lowest);
        let mut is_blocked = false;
        for screen in tall.filter(|screen| screen.stops(middle)) {
            let ends = b.corners();
            if a.corners().iter().all(|&from| ends.iter().all(|&to| screen.stops(Line::new(from, to)))) {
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

    fn middle(self) -> Vec3 {
        self.above(self.low.midpoint(self.high))
    }

    fn corners(self) -> [Vec3; 4] {
        let Self { low, high, .. } = self;
        [low, high, vec2(low.x, high.y), vec2(high.x, low.y)].map(|corner| self.above(corner))
    }

    fn above(self, point: Vec2) -> Vec3 {
        vec3(point.x, self.height, point.y)
    }

    fn halves(self) -> [Self; 2] {
        let size = self.size();
        let half = if size.x >= size.y { vec2(0.5 * size.x, 0.0) } else { vec2(0.0, 0.5 * size.y) };
        [Self { high: self.high - half, ..self }, Self { low: self.low + half, ..self }]
    }

    #[inline]
    fn stops(self, line: Line) -> bool {
        let [low, high] = [self.low, self.high].map(|edge| (edge - line.start) * line.per_metre);
        let enter = max(0.0, max(min(low.x, high.x), min(low.y, high.y)));
        let leave = min(1.0, min(max(low.x, high.x), max(low.y, high.y)));
        enter <= leave && line.height + min(line.rise * enter, line.rise * leave) <= self.height
    }
}

#[derive(Clone, Copy)]
struct Line {
    start: Vec2,
    /// The share of the line that a metre along `x` or `z` is. It is finite, so that no product is NaN.
    per_metre: Vec2,
    height: f32,
    rise: f32,
}

impl Line {
    #[inline]
    fn new(from: Vec3, to: Vec3) -> Self {
        let per_metre = (to - from).xz().recip().clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
        Self { start: from.xz(), per_metre, height: from.y, rise: to.y - from.y }
    }
}
