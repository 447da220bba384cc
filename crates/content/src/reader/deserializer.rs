//! What a reader answers when Serde asks for each kind of value.

use std::iter::{empty, once};

use matchlock_core::shorten;
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor};

use super::{Reader, filled, known};
use crate::node::Value;
use crate::refusal::Refusal;
use crate::sheet::{Cell, Meaning, Shape, VALUE};

/// Up to here an `f64` holds every whole number.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

fn finite(text: &str, largest: f64) -> Result<f64, Refusal> {
    let number = text.parse().ok().filter(|number: &f64| number.abs() <= largest);
    number.ok_or_else(|| {
        Refusal::Unplaced(format!("is {}, but must be a finite number within ±{largest:.1e}", shorten(text)))
    })
}

fn visit_cell<'de, V: Visitor<'de>>(cell: &'de Cell, visitor: V) -> Result<V::Value, Refusal> {
    match cell.meaning {
        Meaning::Whole(number) => visitor.visit_i64(number),
        Meaning::Float(number) => visitor.visit_f64(number),
        Meaning::Boolean(value) => visitor.visit_bool(value),
        _ if let Some(doubt) = cell.doubt() => Err(doubt),
        _ if cell.text == "[]" => visitor.visit_seq(SeqDeserializer::new(empty::<Reader>())),
        _ if cell.text == "{}" => visitor.visit_map(MapDeserializer::new(empty::<(&str, Reader)>())),
        _ => visitor.visit_borrowed_str(&cell.text),
    }
}

impl<'de> IntoDeserializer<'de, Refusal> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Spreadsheets write 6 as `6.0`, so that is a whole number too.
macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
            self.single()?;
            if let Value::Float(text) = &self.node.value
                && let Ok(number) = finite(text, LARGEST_EXACT)
                && number.fract() == 0.0
            {
                return self.placing(|_| visitor.visit_i64(number as i64));
            }
            self.deserialize_any(visitor)
        }
    )*};
}

macro_rules! forward {
    ($($method:ident)* => $target:ident) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
            self.single()?;
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|value| match value {
            Value::Text(text) | Value::Datetime(text) => visitor.visit_borrowed_str(text),
            Value::Whole { digits, radix } => match i64::from_str_radix(digits, *radix) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => Err(Refusal::Unplaced("is too large for a whole number".to_owned())),
            },
            Value::Float(text) => visitor.visit_f64(finite(text, f64::MAX)?),
            Value::Boolean(value) => visitor.visit_bool(*value),
            Value::Cell(cell) => visit_cell(cell, visitor),
            Value::Blank => Err(self.mismatch("a value")),
            Value::Table(table) if !table.contains_key("0") => self.clone().deserialize_map(visitor),
            Value::Sheet(_) => self.clone().deserialize_map(visitor),
            Value::List(_) | Value::Table(_) => match self.items()? {
                Some(items) => SeqDeserializer::new(items.into_iter()).deserialize_any(visitor),
                None => self.clone().deserialize_map(visitor),
            },
        })
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    forward!(deserialize_bool deserialize_f64 => deserialize_any);
    forward!(deserialize_char deserialize_string deserialize_identifier => deserialize_str);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.single()?;
        self.placing(|value| match value {
            Value::Float(text) => visitor.visit_f64(finite(text, f32::MAX.into())?),
            Value::Cell(Cell { meaning: Meaning::Float(number), .. }) => {
                visitor.visit_f64(finite(&format!("{number:e}"), f32::MAX.into())?)
            }
            _ => self.clone().deserialize_any(visitor),
        })
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.single()?;
        match &self.node.value {
            Value::Cell(cell) => self.placing(|_| visitor.visit_borrowed_str(cell.as_text()?)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|_| visitor.visit_some(self.clone()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|_| visitor.visit_newtype_struct(self.clone()))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let reader = self.shaped(Shape::List)?;
        match reader.items()? {
            Some(items) => {
                reader.placing(|_| SeqDeserializer::new(items.into_iter()).deserialize_any(visitor))
            }
            None if matches!(reader.node.value, Value::Cell(_)) => reader.placing(|_| {
                Err(reader.mismatch("a list, whose items' headers end in `.0`, `.1` and so on"))
            }),
            None => reader.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Refusal> {
        let reader = self.shaped(Shape::List)?;
        reader.placing(|_| match reader.items()? {
            Some(items) if items.len() == length => {
                SeqDeserializer::new(items.into_iter()).deserialize_any(visitor)
            }
            Some(items) => {
                Err(Refusal::Unplaced(format!("has {} items, but must have {length}", items.len())))
            }
            None => Err(reader.mismatch(&format!("a list of {length} items"))),
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let reader = self.shaped(Shape::Map)?;
        match &reader.node.value {
            Value::Table(table) => {
                reader.placing(|_| MapDeserializer::new(reader.entries(table)).deserialize_any(visitor))
            }
            _ => reader.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let reader = self.shaped(Shape::Struct)?;
        reader.placing(|value| match value {
            Value::Table(table) => {
                visitor.visit_map(MapDeserializer::new(reader.known_entries(table, fields).into_iter()))
            }
            Value::Cell(cell) if cell.text == "{}" => visit_cell(cell, visitor),
            // The column `value` was a field after all.
            _ if reader.is_row() && fields.contains(&VALUE) => {
                visitor.visit_map(MapDeserializer::new(once((VALUE, reader.entry(VALUE, reader.node)))))
            }
            _ => Err(reader.mismatch("a table")),
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let reader = self.shaped(Shape::Struct)?;
        reader.placing(|value| match value {
            Value::Text(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Cell(cell) => visitor.visit_enum(cell.as_text()?.into_deserializer()),
            Value::Table(table) if let [(key, entry)] = filled(table).collect::<Vec<_>>()[..] => {
                let name = known(key, entry, variants).unwrap_or(key);
                visitor.visit_enum(Variant((name, reader.entry(key, &entry.node))))
            }
            _ => Err(reader.mismatch(&format!("one of \"{}\"", variants.join("\", \"")))),
        })
    }

    serde::forward_to_deserialize_any! {
        bytes byte_buf unit unit_struct ignored_any
    }
}

/// A variant with data, written as a table with its name for the only key.
struct Variant<'a>((&'a str, Reader<'a>));

impl<'de> EnumAccess<'de> for Variant<'de> {
    type Error = Refusal;
    type Variant = Reader<'de>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'de>), Refusal> {
        let (name, data) = self.0;
        Ok((seed.deserialize(StrDeserializer::<Refusal>::new(name))?, data))
    }
}

impl<'de> VariantAccess<'de> for Reader<'de> {
    type Error = Refusal;

    fn unit_variant(self) -> Result<(), Refusal> {
        self.placing(|value| match value {
            Value::Table(table) if table.is_empty() => Ok(()),
            _ => Err(self.mismatch("`{}`")),
        })
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Refusal> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.deserialize_struct("", fields, visitor)
    }
}
