//! Finds positions in a file's own schema, and reads them.

use std::str::FromStr;

use matchlock_core::math::{Vec2, vec2};
use matchlock_core::{Schema, Tick};
use matchlock_wire::{Column, SEGMENT_UNITS_PER_METRE, Scalar, Word, segment_position};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Axes {
    Xy,
    Xz,
    Yx,
    Yz,
    Zx,
    Zy,
}

impl FromStr for Axes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Xy, Self::Xz, Self::Yx, Self::Yz, Self::Zx, Self::Zy].into_iter();
        all.find(|axes| String::from_iter(axes.names()).eq_ignore_ascii_case(text))
            .ok_or("give two of x, y and z, such as xz")
    }
}

impl Axes {
    /// Across, then down.
    pub fn indices(self) -> [usize; 2] {
        match self {
            Self::Xy => [0, 1],
            Self::Xz => [0, 2],
            Self::Yx => [1, 0],
            Self::Yz => [1, 2],
            Self::Zx => [2, 0],
            Self::Zy => [2, 1],
        }
    }

    pub fn names(self) -> [char; 2] {
        self.indices().map(|index| ['x', 'y', 'z'][index])
    }

    pub fn project(self, point: [f32; 3]) -> Vec2 {
        self.indices().map(|index| point[index]).into()
    }
}

/// A field that holds a point: a struct of `x`, `y` and perhaps `z`, or a segment.
pub struct Track {
    /// Such as `mechs.position`.
    pub path: String,
    pub table: usize,
    pub axes: Axes,
    first: usize,
    columns: Vec<Column>,
}

impl Track {
    pub fn find(schema: &Schema, wanted: Option<&str>, axes: Option<Axes>) -> Result<Self, String> {
        let tables = 0..schema.tables.len();
        let all: Vec<_> = tables.flat_map(|table| Self::all_in(schema, table)).collect();
        let known = all.iter().map(|track| track.path.as_str()).collect::<Vec<_>>().join(", ");
        let fitting = all.into_iter().filter(|track| wanted.is_none_or(|wanted| track.is_within(wanted)));
        let rank = |track: &Self| {
            let is_position = ["position", "pos", "location"].iter().any(|&name| track.field() == name);
            (Some(track.table) != schema.units(), !is_position, track.table == 0)
        };
        let Some(track) = fitting.min_by_key(rank) else {
            return Err(match wanted {
                Some(wanted) if !known.is_empty() => format!("it has no `{wanted}`: --track takes {known}"),
                _ => "its world has no field with an `x` and a `y`".to_owned(),
            });
        };
        match axes {
            Some(axes) if track.columns.len() == 2 && axes.indices().contains(&2) => {
                Err(format!("`{}` has no z: --axes takes xy or yx", track.path))
            }
            _ => Ok(Self { axes: axes.unwrap_or(track.axes), ..track }),
        }
    }

    /// `None` where the field is in an option that is empty, or in another variant.
    pub fn place(&self, record: &[Word], tick: Tick) -> Option<Vec2> {
        let words = &record[self.first..][..self.columns.len()];
        if self.columns[0].tag.is_some() && words.iter().all(|&word| word == 0) {
            return None;
        }
        let value = |axis: usize| match self.columns[axis].scalar {
            Scalar::Segment(_) => {
                f64::from(segment_position(words[axis], words[axis + 3], tick.0)) / SEGMENT_UNITS_PER_METRE
            }
            scalar => scalar.value(words[axis]),
        };
        let [across, down] = self.axes.indices().map(value);
        Some(vec2(across as f32, down as f32))
    }

    fn all_in(schema: &Schema, table: usize) -> impl Iterator<Item = Self> {
        let (name, columns) = (&schema.tables[table].path, &schema.tables[table].layout.columns);
        (0..columns.len()).filter_map(move |first| {
            let (field, width) = point_at(&columns[first..])?;
            let path = format!("{name}.{field}").trim_matches('.').to_owned();
            let axes = if width == 2 { Axes::Xy } else { Axes::Xz };
            Some(Self { path, table, axes, first, columns: columns[first..][..width].to_vec() })
        })
    }

    fn field(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    fn is_within(&self, wanted: &str) -> bool {
        format!("{}.", self.path).to_lowercase().starts_with(&format!("{wanted}.").to_lowercase())
    }
}

/// The path and the width of the point that begins with the first of these columns.
fn point_at(columns: &[Column]) -> Option<(&str, usize)> {
    let first = columns.first()?;
    if first.scalar == Scalar::Segment(0) {
        return Some((&first.path, 6));
    }
    let prefix = first.path.strip_suffix('x').filter(|prefix| prefix.is_empty() || prefix.ends_with('.'))?;
    let is_axis = |&(column, name): &(&Column, &str)| {
        column.path.strip_prefix(prefix) == Some(name)
            && matches!(column.scalar, Scalar::Float(_) | Scalar::Int(..))
    };
    let width = columns.iter().zip(["x", "y", "z"]).take_while(is_axis).count();
    (width >= 2).then_some((prefix, width))
}
