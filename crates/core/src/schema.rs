//! A game's types, described.

use std::any::TypeId;
use std::fmt;

use matchlock_wire::{Layout, Precision, Predict, SchemaError, Shape, TableLayout, Word, WorldLayout};
use serde::{Deserialize, Serialize};

use crate::{Game, Replicate};

/// The shapes of a game's replicated types.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shapes {
    pub world: Shape,
    pub input: Shape,
    pub event: Shape,
}

/// A client and a host can play together when theirs are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compatibility {
    /// [`Game::VERSION`].
    pub version: u32,
    /// A hash of the game's name, tick rate and shapes.
    pub schema: u32,
}

impl fmt::Display for Compatibility {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} (schema {:08x})", self.version, self.schema)
    }
}

/// All that the engine knows of a game's types. Build it once and share it.
#[derive(Debug, Clone)]
pub struct Schema {
    pub shapes: Shapes,
    pub compatibility: Compatibility,
    pub tick_rate: u32,
    /// Table 0 is the world's own fields, and the collections follow.
    pub tables: Vec<TableLayout>,
    pub input: Layout,
    pub event: Layout,
    /// The type in each collection, from table 1 on.
    entity_types: Vec<TypeId>,
}

impl Schema {
    pub fn of<G: Game>() -> Result<Self, SchemaError> {
        const { assert!(10 <= G::TICK_RATE && G::TICK_RATE <= 128, "`TICK_RATE` must be from 10 to 128") };
        let shapes = Shapes {
            world: G::World::shape(Precision::Exact),
            input: G::Input::shape(Precision::Exact),
            event: G::Event::shape(Precision::Exact),
        };
        let mut entity_types = Vec::new();
        Self::blank::<G::World>().tables(&mut |table| entity_types.push(table.entity_type()));
        Self::new(G::NAME, G::VERSION, G::TICK_RATE, shapes, entity_types)
    }

    /// That of a file, whose types are not at hand.
    pub fn stored(name: &str, version: u32, tick_rate: u32, shapes: Shapes) -> Result<Self, SchemaError> {
        Self::new(name, version, tick_rate, shapes, Vec::new())
    }

    fn new(
        name: &str,
        version: u32,
        tick_rate: u32,
        shapes: Shapes,
        entity_types: Vec<TypeId>,
    ) -> Result<Self, SchemaError> {
        let tables = WorldLayout::new(&shapes.world)?.tables;
        for (index, entity_type) in entity_types.iter().enumerate() {
            if entity_types[..index].contains(entity_type) {
                return Err(SchemaError {
                    path: format!("World.{}", tables[index + 1].path),
                    problem: "holds the same type as another collection, so their ids could be mixed up: \
                              give it a type of its own"
                        .to_owned(),
                });
            }
        }
        let described = rmp_serde::to_vec(&(name, tick_rate, &shapes)).expect("shapes are plain data");
        let [a, b, c, d, ..] = *blake3::hash(&described).as_bytes();
        Ok(Self {
            compatibility: Compatibility { version, schema: u32::from_le_bytes([a, b, c, d]) },
            input: Layout::of_message("Input", &shapes.input)?,
            event: Layout::of_message("Event", &shapes.event)?,
            shapes,
            tick_rate,
            tables,
            entity_types,
        })
    }

    /// The table that holds entities of this type.
    #[inline]
    pub fn table_of(&self, entity_type: TypeId) -> Option<usize> {
        self.entity_types.iter().position(|&held| held == entity_type).map(|index| index + 1)
    }

    /// The table that holds the seats' own units: the first that its owners predict.
    pub fn units(&self) -> Option<usize> {
        self.tables.iter().position(|table| table.predict == Some(Predict::Owner))
    }

    /// The value whose words are all zero.
    pub fn blank<T: Replicate>() -> T {
        T::read(Precision::Exact, &vec![0 as Word; T::WORDS])
    }

    /// The game's types as a TypeScript module.
    pub fn typescript(&self) -> String {
        let Shapes { world, input, event } = &self.shapes;
        matchlock_wire::typescript(&[("World", world), ("Input", input), ("Event", event)])
    }
}
