//! From the schema that a file was written with to the one that a game has now, by names and aliases.

use std::mem::discriminant;
use std::sync::Arc;

use matchlock_core::Schema;
use matchlock_wire::{Field, Layout, Scalar, Shape, Word};

/// Where a present column's value comes from.
#[derive(Debug, Clone, Default)]
enum Origin {
    #[default]
    Nowhere,
    Column(usize),
    /// A tag, with the present number of each stored variant.
    Tag(usize, Vec<Option<Word>>),
    /// The tag of an option that was a plain value.
    Present,
}

/// For one kind of record.
#[derive(Debug, Clone)]
pub struct Columns {
    origins: Vec<Origin>,
    stored: Vec<Scalar>,
    present: Vec<Scalar>,
}

impl Columns {
    fn new(origins: Vec<Origin>, stored: &Layout, present: &Layout) -> Self {
        let scalars = |layout: &Layout| layout.columns.iter().map(|column| column.scalar).collect();
        Self { origins, stored: scalars(stored), present: scalars(present) }
    }

    /// False for a record that is an enum, and of a variant that is gone.
    pub fn knows(&self, stored: &[Word]) -> bool {
        match self.origins.first() {
            Some(Origin::Tag(0, variants)) => matches!(variants.get(stored[0] as usize), Some(Some(_))),
            _ => true,
        }
    }

    /// Maps the numbers of a frame, which do not depend on a precision.
    pub fn values(&self, stored: &[f64], present: &mut [f64]) {
        for (origin, value) in self.origins.iter().zip(present) {
            *value = origin.value(|column| stored[column]);
        }
    }

    pub fn words(&self, stored: &[Word], present: &mut [Word]) {
        for ((origin, scalar), word) in self.origins.iter().zip(&self.present).zip(present) {
            *word = match *origin {
                Origin::Column(column) if self.stored[column] == *scalar => stored[column],
                _ => {
                    let (value, (low, high)) =
                        (origin.value(|column| self.stored[column].value(stored[column])), scalar.bounds());
                    scalar.word(if scalar.is_angle() { value } else { value.clamp(low, high) })
                }
            };
        }
    }
}

impl Origin {
    #[inline]
    fn value(&self, stored: impl Fn(usize) -> f64) -> f64 {
        match self {
            Self::Nowhere => 0.0,
            Self::Present => 1.0,
            Self::Column(column) => stored(*column),
            Self::Tag(column, variants) => {
                variants.get(stored(*column) as usize).copied().flatten().unwrap_or(0).into()
            }
        }
    }
}

#[derive(Debug, Clone)]
pub struct Mapping {
    /// The present one.
    pub schema: Arc<Schema>,
    /// For each present table, the stored one.
    pub(crate) tables: Vec<Option<(usize, Columns)>>,
    pub(crate) input: Columns,
    pub(crate) event: Columns,
}

impl Mapping {
    pub fn new(stored: &Schema, present: Arc<Schema>) -> Self {
        let world = Walk::run(&present.shapes.world, &stored.shapes.world);
        let tables = [Some((0, world.origins))].into_iter().chain(world.tables).zip(&present.tables);
        let tables = tables.map(|(found, table)| {
            found.map(|(index, origins)| {
                (index, Columns::new(origins, &stored.tables[index].layout, &table.layout))
            })
        });
        let message = |shapes: [&Shape; 2], layouts: [&Layout; 2]| {
            Columns::new(Walk::run(shapes[1], shapes[0]).origins, layouts[0], layouts[1])
        };
        Self {
            tables: tables.collect(),
            input: message([&stored.shapes.input, &present.shapes.input], [&stored.input, &present.input]),
            event: message([&stored.shapes.event, &present.shapes.event], [&stored.event, &present.event]),
            schema: present.clone(),
        }
    }
}

/// A part of the stored shape, with the first of its columns and the first of its tables.
#[derive(Clone, Copy)]
struct Stored<'a> {
    shape: &'a Shape,
    column: usize,
    table: usize,
}

impl<'a> Stored<'a> {
    /// Another shape, this many columns and tables further on.
    fn then(self, shape: &'a Shape, (columns, tables): (usize, usize)) -> Self {
        Self { shape, column: self.column + columns, table: self.table + tables }
    }

    /// The stored field that `wanted` names, among fields that begin after `skipped`.
    fn field(self, fields: &'a [Field], wanted: &Field, skipped: (usize, usize)) -> Option<Self> {
        let index = position(fields.iter().map(|field| &field.name), &wanted.name, &wanted.aliases)?;
        Some(self.then(&fields[index].shape, add(skipped, extent_of(&fields[..index]))))
    }
}

/// Goes through a present shape, column by column.
#[derive(Default)]
struct Walk {
    origins: Vec<Origin>,
    tables: Vec<Option<(usize, Vec<Origin>)>>,
}

impl Walk {
    fn run(present: &Shape, stored: &Shape) -> Self {
        let mut walk = Self::default();
        walk.shape(present, Some(Stored { shape: stored, column: 0, table: 1 }));
        walk
    }

    fn shape(&mut self, present: &Shape, stored: Option<Stored>) {
        match (present, stored.map(|stored| (stored, stored.shape))) {
            (Shape::Option(inner), Some((stored, Shape::Option(old)))) => {
                self.origins.push(Origin::Column(stored.column));
                self.shape(inner, Some(stored.then(old, (1, 0))));
            }
            (Shape::Option(inner), _) => {
                self.origins.push(stored.map_or(Origin::Nowhere, |_| Origin::Present));
                self.shape(inner, stored);
            }
            (_, Some((stored, Shape::Option(old)))) => self.shape(present, Some(stored.then(old, (1, 0)))),
            (_, Some((_, old))) if discriminant(old) != discriminant(present) => self.shape(present, None),
            (Shape::Scalar(_) | Shape::Segment | Shape::Opaque, _) => {
                let origin =
                    |part| stored.map_or(Origin::Nowhere, |stored| Origin::Column(stored.column + part));
                self.origins.extend((0..extent(present).0).map(origin));
            }
            (Shape::Struct { fields, .. }, found) => fields.iter().for_each(|field| {
                let old = if let Some((stored, Shape::Struct { fields, .. })) = found {
                    stored.field(fields, field, (0, 0))
                } else {
                    None
                };
                self.shape(&field.shape, old);
            }),
            (Shape::Array { len, item }, found) => (0..*len).for_each(|index| match found {
                Some((stored, Shape::Array { len, item: old })) if index < *len => {
                    self.shape(item, Some(stored.then(old, (extent(old).0 * index, 0))));
                }
                _ => self.shape(item, None),
            }),
            (Shape::Enum { variants, .. }, Some((stored, Shape::Enum { variants: old, .. }))) => {
                self.variants(variants, old, Some(stored))
            }
            (Shape::Enum { variants, .. }, _) => self.variants(variants, &[], None),
            (Shape::Table(entity), Some((stored, Shape::Table(old)))) => {
                self.origins.push(Origin::Column(stored.column));
                self.tables.push(Some((stored.table, Self::run(entity, old).origins)));
            }
            (Shape::Table(_), _) => {
                self.origins.push(Origin::Nowhere);
                self.tables.push(None);
            }
        }
    }

    fn variants(
        &mut self,
        present: &[matchlock_wire::Variant],
        old: &[matchlock_wire::Variant],
        stored: Option<Stored>,
    ) {
        let found: Vec<_> = present
            .iter()
            .map(|variant| position(old.iter().map(|old| &old.name), &variant.name, &variant.aliases))
            .collect();
        let numbers = (0..old.len())
            .map(|index| found.iter().position(|&old| old == Some(index)).map(|number| number as Word));
        self.origins
            .push(stored.map_or(Origin::Nowhere, |stored| Origin::Tag(stored.column, numbers.collect())));
        for (variant, index) in present.iter().zip(found) {
            for field in &variant.fields {
                let old = stored.zip(index).and_then(|(stored, index)| {
                    let skipped =
                        old[..index].iter().map(|earlier| extent_of(&earlier.fields)).fold((1, 0), add);
                    stored.field(&old[index].fields, field, skipped)
                });
                self.shape(&field.shape, old);
            }
        }
    }
}

/// Of the name, or else of the first alias that is there.
fn position<'a>(
    names: impl Iterator<Item = &'a String> + Clone,
    name: &String,
    aliases: &[String],
) -> Option<usize> {
    [name].into_iter().chain(aliases).find_map(|wanted| names.clone().position(|name| name == wanted))
}

/// A shape's columns and tables.
fn extent(shape: &Shape) -> (usize, usize) {
    match shape {
        Shape::Scalar(_) => (1, 0),
        Shape::Segment => (6, 0),
        Shape::Struct { fields, .. } => extent_of(fields),
        Shape::Enum { variants, .. } => {
            variants.iter().map(|variant| extent_of(&variant.fields)).fold((1, 0), add)
        }
        Shape::Option(inner) => add((1, 0), extent(inner)),
        Shape::Array { len, item } => (extent(item).0 * len, 0),
        Shape::Table(_) => (1, 1),
        Shape::Opaque => (0, 0),
    }
}

fn extent_of(fields: &[Field]) -> (usize, usize) {
    fields.iter().map(|field| extent(&field.shape)).fold((0, 0), add)
}

fn add(a: (usize, usize), b: (usize, usize)) -> (usize, usize) {
    (a.0 + b.0, a.1 + b.1)
}
