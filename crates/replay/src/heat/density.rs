//! Counts over a plane whose size is not known beforehand.

use std::collections::BTreeMap;

use matchlock_core::math::{Vec2, vec2};

/// Along each axis. It bounds the memory, however many matches are added.
const MAX_CELLS: f32 = 2048.0;

/// A place further out is taken for a fault, and passed over.
const FARTHEST: f32 = 1e7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

impl Area {
    pub const EMPTY: Self = Self { low: Vec2::INFINITY, high: Vec2::NEG_INFINITY };

    pub fn is_near(place: Vec2) -> bool {
        place.abs().cmplt(Vec2::splat(FARTHEST)).all()
    }

    pub fn with(self, place: Vec2) -> Self {
        Self { low: self.low.min(place), high: self.high.max(place) }
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn size(self) -> Vec2 {
        self.high - self.low
    }
}

pub struct Density {
    pub area: Area,
    /// The side of a cell. It doubles as the area grows.
    side: f32,
    cells: BTreeMap<[i64; 2], u64>,
}

impl Default for Density {
    fn default() -> Self {
        Self { area: Area::EMPTY, side: 1.0 / 1024.0, cells: BTreeMap::new() }
    }
}

impl Density {
    pub fn add(&mut self, place: Vec2, count: u64) {
        if !Area::is_near(place) {
            return;
        }
        self.area = self.area.with(place);
        while self.area.size().max_element() > MAX_CELLS * self.side {
            self.side *= 2.0;
            for (cell, count) in std::mem::take(&mut self.cells) {
                *self.cells.entry(cell.map(|index| index >> 1)).or_default() += count;
            }
        }
        let cell = (place / self.side).floor().to_array().map(|index| index as i64);
        *self.cells.entry(cell).or_default() += count;
    }

    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(place, count)| self.add(place, count));
    }

    /// The middle and the count of each cell that has any.
    pub fn iter(&self) -> impl Iterator<Item = (Vec2, u64)> {
        self.cells.iter().map(|(&[x, y], &count)| ((vec2(x as f32, y as f32) + 0.5) * self.side, count))
    }

    pub fn total(&self) -> u64 {
        self.cells.values().sum()
    }
}
