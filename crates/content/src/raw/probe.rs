//! Asks a content type whether one of its fields is a `RawFile`, by offering it that field and seeing what it wants.

use std::cell::Cell;
use std::iter::once;

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::Place;
use crate::MAX_DEPTH;
use crate::refusal::Refusal;

pub(super) fn place<T: DeserializeOwned>(field: &'static str) -> Option<Place> {
    let found = Cell::new(None);
    // It is given no value, so it always fails.
    let _ = T::deserialize(MapDeserializer::new(once((
        field,
        Probe { place: Place::File, wrappers: 0, found: &found },
    ))));
    found.get()
}

struct Probe<'a> {
    place: Place,
    wrappers: usize,
    found: &'a Cell<Option<Place>>,
}

impl Probe<'_> {
    /// A type may wrap itself without end.
    fn inside(self) -> Result<Self, Refusal> {
        let inner = Self { wrappers: self.wrappers + 1, ..self };
        if inner.wrappers < MAX_DEPTH { Ok(inner) } else { Err(Refusal::Unplaced(String::new())) }
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Refusal> {
        Err(Refusal::Unplaced(String::new()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.found.set((name == "RawFile" && fields == ["name", "bytes"]).then_some(self.place));
        self.deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.place {
            Place::File => {
                visitor.visit_map(MapDeserializer::new(once(("", Self { place: Place::Folder, ..self }))))
            }
            Place::Folder => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_some(self.inside()?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self.inside()?)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf seq tuple tuple_struct enum
        identifier ignored_any unit unit_struct
    }
}

impl<'de> IntoDeserializer<'de, Refusal> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
