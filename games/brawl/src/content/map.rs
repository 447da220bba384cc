//! The island, and a grid over it that says what is near each place.

use std::num::NonZeroU64;
use std::sync::OnceLock;

use matchlock::Problems;
use matchlock::math::{Vec2, vec2};
use serde::{Deserialize, Serialize, Serializer};

use super::check_count;

const SIDE: usize = 40;
/// Each has one plot at most.
pub const CELLS: usize = SIDE * SIDE;

/// The radius that no fighter or shot grows past.
pub const LARGEST_BODY: f32 = 3.25;

/// Between two rocks, and from a rock to the shore. In a narrower gap, leaving one could push a body into the other.
const LEAST_GAP: f32 = 2.0 * LARGEST_BODY;

/// Of rocks, and of bushes: a cell has a bit for each.
const MOST_DISCS: usize = 64;

const MELON_ONE_IN: u32 = 14;

#[derive(Debug, Deserialize)]
pub struct Map {
    pub name: String,
    pub radius: f32,
    pub rocks: Vec<Disc>,
    pub bushes: Vec<Disc>,
    #[serde(skip)]
    grid: OnceLock<Vec<Cell>>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

/// Where food grows.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Plot {
    pub position: Vec2,
    pub melon: bool,
}

#[derive(Debug)]
struct Cell {
    plot: Option<Plot>,
    /// Those that a body in the cell could touch.
    rocks: u64,
    bushes: u64,
}

impl Map {
    #[inline]
    pub fn plot(&self, cell: usize) -> Option<Plot> {
        self.grid()[cell].plot
    }

    /// Every cell that has a point within `reach`, and a few more.
    #[inline]
    pub fn cells_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [right, bottom]) = (self.locate(point - reach), self.locate(point + reach));
        (top..bottom + 1).flat_map(move |row| row * SIDE + left..row * SIDE + right + 1)
    }

    /// Every rock within [`LARGEST_BODY`] of the point, and a few more.
    #[inline]
    pub fn rocks_near(&self, point: Vec2) -> impl Iterator<Item = &Disc> {
        chosen(&self.rocks, self.cell_at(point).rocks)
    }

    #[inline]
    pub fn is_in_bush(&self, point: Vec2) -> bool {
        chosen(&self.bushes, self.cell_at(point).bushes).any(|bush| bush.is_within(0.0, point))
    }

    /// The nearest place where a body is clear of the rocks and on the island. Moving there is what makes it slide.
    #[inline]
    pub fn make_room(&self, mut position: Vec2, radius: f32) -> Vec2 {
        for rock in self.rocks_near(position) {
            if rock.is_within(radius, position) {
                position =
                    rock.centre + (position - rock.centre).normalize_or(Vec2::X) * (rock.radius + radius);
            }
        }
        position.clamp_length_max(self.radius - radius)
    }

    pub(super) fn check(&self, problems: &mut Problems) {
        problems.require_within("map.radius", self.radius, 20.0..=200.0);
        for (name, discs) in [("rocks", &self.rocks), ("bushes", &self.bushes)] {
            check_count(&format!("map.{name}"), discs.len(), 0..=MOST_DISCS, problems);
            for (index, disc) in discs.iter().enumerate() {
                problems.require_within(format_args!("map.{name}[{index}].radius"), disc.radius, 1.0..=10.0);
                if disc.centre.length() > self.radius {
                    let cause = format_args!("is off the island, whose radius is {}", self.radius);
                    problems.add(format_args!("map.{name}[{index}].centre"), cause);
                }
            }
        }
        self.check_gaps(problems);
        if problems.is_empty() {
            self.grid();
        }
    }

    fn check_gaps(&self, problems: &mut Problems) {
        for (index, rock) in self.rocks.iter().enumerate().take(MOST_DISCS) {
            let is_close = |other: &Disc| other.is_within(rock.radius + LEAST_GAP, rock.centre);
            // One that is off the island has been refused for that.
            let to_shore = self.radius - rock.centre.length();
            let neighbour = match self.rocks[..index].iter().position(is_close) {
                Some(other) => format!("`rocks[{other}]`"),
                None if (0.0..rock.radius + LEAST_GAP).contains(&to_shore) => "the shore".to_owned(),
                None => continue,
            };
            let cause = format_args!(
                "must be {LEAST_GAP} m clear of {neighbour}, so that the largest fighter fits between"
            );
            problems.add(format_args!("map.rocks[{index}]"), cause);
        }
    }

    fn cell_side(&self) -> f32 {
        self.radius * (2.0 / SIDE as f32)
    }

    /// The column and the row.
    #[inline]
    fn locate(&self, point: Vec2) -> [usize; 2] {
        ((point + self.radius) / self.cell_side())
            .to_array()
            .map(|along| (along as u32 as usize).min(SIDE - 1))
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> &Cell {
        let [column, row] = self.locate(point);
        &self.grid()[row * SIDE + column]
    }

    #[inline]
    fn grid(&self) -> &[Cell] {
        self.grid.get_or_init(|| (0..CELLS).map(|cell| self.survey(cell)).collect())
    }

    fn survey(&self, cell: usize) -> Cell {
        let side = self.cell_side();
        let middle = (vec2((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5) * side - self.radius;
        let near = |discs: &[Disc], reach: f32| {
            let bits = discs.iter().take(MOST_DISCS).map(|disc| disc.is_within(reach + side * 0.75, middle));
            bits.enumerate().fold(0, |mask, (index, bit)| mask | u64::from(bit) << index)
        };
        let noise = scramble(cell as u32);
        let offset = vec2((noise & 0xff) as f32, (noise >> 8 & 0xff) as f32) / 255.0 - 0.5;
        let position = middle + offset * side * 0.8;
        let has_room = position.length() < self.radius - 1.0
            && !self.rocks.iter().any(|rock| rock.is_within(0.6, position));
        Cell {
            plot: has_room.then_some(Plot { position, melon: (noise >> 16).is_multiple_of(MELON_ONE_IN) }),
            rocks: near(&self.rocks, LARGEST_BODY),
            bushes: near(&self.bushes, 0.0),
        }
    }
}

/// Packed content has the plots too, so that a view need not work them out.
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Packed<'a> {
            name: &'a str,
            radius: f32,
            rocks: &'a [Disc],
            bushes: &'a [Disc],
            plots: Vec<Option<Plot>>,
        }

        let plots = self.grid().iter().map(|cell| cell.plot).collect();
        let Self { name, radius, rocks, bushes, .. } = self;
        Packed { name, radius: *radius, rocks, bushes, plots }.serialize(serializer)
    }
}

impl Disc {
    /// Whether the point is less than `gap` from its edge, or inside.
    #[inline]
    pub fn is_within(&self, gap: f32, point: Vec2) -> bool {
        let reach = self.radius + gap;
        self.centre.distance_squared(point) < reach * reach
    }
}

#[inline]
fn chosen(discs: &[Disc], mut bits: u64) -> impl Iterator<Item = &Disc> {
    std::iter::from_fn(move || {
        let disc = discs.get(NonZeroU64::new(bits)?.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(disc)
    })
}

fn scramble(number: u32) -> u32 {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    mixed ^ mixed >> 13
}
