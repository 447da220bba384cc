//! Hides corrections: what a snapshot moved is drawn where it was, and glides to where it should be.

use std::time::Duration;

use matchlock_core::math::wrap_angle;
use matchlock_core::{Image, Schema};
use matchlock_wire::{Column, Interpolation, Layout, Scalar, Word};

/// In seconds: an error falls to a third in this time, and is dropped after `GONE`.
const DECAY: f64 = 0.1;
const GONE: f64 = 1.0;

struct Error {
    table: usize,
    id: u32,
    column: usize,
    size: f64,
    since: Duration,
}

impl Error {
    fn left(&self, now: Duration) -> f64 {
        let age = now.saturating_sub(self.since).as_secs_f64();
        self.size * f64::from(matchlock_core::math::exp((-age / DECAY) as f32))
    }
}

/// In the order of table, id and column.
#[derive(Default)]
pub struct Easing(Vec<Error>);

impl Easing {
    /// Takes two predictions of one tick, and says whether anything smooth has moved between them.
    pub fn correct(&mut self, schema: &Schema, old: &Image, new: &Image, now: Duration) -> bool {
        self.0.retain(|error| now.saturating_sub(error.since).as_secs_f64() < GONE);
        let mut moved = false;
        for (table, (old, new)) in old.tables.iter().zip(&new.tables).enumerate() {
            let layout = &schema.tables[table].layout;
            for (id, new) in new.iter() {
                let Some(old) = old.get(id).filter(|&old| old != new) else { continue };
                if layout.teleported(old, new) {
                    self.0.retain(|error| (error.table, error.id) != (table, id));
                    continue;
                }
                for (column, size) in differences(layout, old, new) {
                    if table > 0 || layout.columns[column].predicted {
                        self.add(Error { table, id, column, size, since: now });
                        moved = true;
                    }
                }
            }
        }
        moved
    }

    fn add(&mut self, new: Error) {
        let key = |error: &Error| (error.table, error.id, error.column);
        match self.0.binary_search_by_key(&key(&new), key) {
            Ok(index) => self.0[index] = Error { size: new.size + self.0[index].left(new.since), ..new },
            Err(index) => self.0.insert(index, new),
        }
    }

    /// Adds what is left of an entity's errors to its values.
    pub fn apply(&self, table: usize, id: u32, layout: &Layout, values: &mut [f64], now: Duration) {
        let first = self.0.partition_point(|error| (error.table, error.id) < (table, id));
        for error in self.0[first..].iter().take_while(|error| (error.table, error.id) == (table, id)) {
            let (column, value) = (&layout.columns[error.column], &mut values[error.column]);
            *value = wrapped(column, *value + error.left(now)).clamp(column.bounds.0, column.bounds.1);
        }
    }
}

fn differences(layout: &Layout, old: &[Word], new: &[Word]) -> impl Iterator<Item = (usize, f64)> {
    layout.columns.iter().enumerate().filter_map(|(index, column)| {
        let smooth =
            matches!(column.scalar, Scalar::Float(_)) && column.interpolation == Interpolation::Linear;
        let size = || wrapped(column, column.scalar.value(old[index]) - column.scalar.value(new[index]));
        (smooth && column.tag.is_none() && old[index] != new[index]).then(|| (index, size()))
    })
}

fn wrapped(column: &Column, value: f64) -> f64 {
    if column.scalar.is_angle() { wrap_angle(value as f32).into() } else { value }
}
