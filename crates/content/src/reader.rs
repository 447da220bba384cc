//! Hands one TOML value to Serde, and gives whatever Serde refuses a place.
//!
//! It is stricter than the parser's own reader: an unknown key, a number that is not finite and an item too many are
//! all faults, whatever attributes the game's types have.

use std::cell::RefCell;

use matchlock_core::{nearest, shorten};
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IntoDeserializer, Unexpected, VariantAccess, Visitor,
};
use toml::de::{DeTable, DeValue};

use crate::document::{Value, subject};
use crate::refusal::Refusal;
use crate::{Document, Fault, MAX_DEPTH, Source};

/// Up to here an `f64` holds every whole number.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

pub struct Reader<'a> {
    source: &'a Source,
    value: &'a Value<'a>,
    path: String,
    depth: usize,
    /// Those after which reading goes on, so that they are listed together.
    faults: &'a RefCell<Vec<Fault>>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document<'a>, faults: &'a RefCell<Vec<Fault>>) -> Self {
        Self { source: document.source, value: &document.root, path: String::new(), depth: 0, faults }
    }

    fn entry(&self, key: &str, value: &'a Value<'a>) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { value, path: format!("{}{dot}{}", self.path, shorten(key)), depth: self.depth + 1, ..*self }
    }

    fn item(&self, index: usize, value: &'a Value<'a>) -> Self {
        Self { value, path: format!("{}[{index}]", self.path), depth: self.depth + 1, ..*self }
    }

    fn fault(&self, offset: usize, refusal: &Refusal) -> Fault {
        self.source.fault(offset, format_args!("{} {refusal}", subject(&self.path)))
    }

    /// Runs `read`, and puts a refusal that has no place yet at this value.
    fn placing<T>(&self, read: impl FnOnce(&'a DeValue<'a>) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let result = if self.depth > MAX_DEPTH {
            Err(Refusal::Unplaced(format!("lies more than {MAX_DEPTH} tables and lists deep")))
        } else {
            read(self.value.get_ref())
        };
        result.map_err(|refusal| match refusal {
            Refusal::Placed(_) => refusal,
            _ => Refusal::Placed(self.fault(self.value.span().start, &refusal)),
        })
    }

    fn entries(&self, table: &'a DeTable<'a>) -> impl Iterator<Item = (&'a str, Self)> {
        table.iter().map(|(key, value)| (key.get_ref().as_ref(), self.entry(key.get_ref(), value)))
    }

    /// Reports unknown keys. A misspelt one is read as the key that was meant, so that it is not also missing.
    fn known_entries(&self, table: &'a DeTable<'a>, fields: &'static [&'static str]) -> Vec<(&'a str, Self)> {
        let mut entries: Vec<(&str, Self)> = Vec::new();
        for (key, value) in table {
            let mut name: &str = key.get_ref();
            if !fields.contains(&name) {
                let fault = self.fault(key.span().start, &Refusal::unknown_field(name, fields));
                self.faults.borrow_mut().push(fault);
                let absent = |meant: &&str| {
                    !table.contains_key(*meant) && entries.iter().all(|(taken, _)| taken != meant)
                };
                let Some(meant) = nearest(name, fields).filter(absent) else { continue };
                name = meant;
            }
            entries.push((name, self.entry(key.get_ref(), value)));
        }
        entries
    }

    fn mismatch(&self, expected: &str) -> Refusal {
        let found = match self.value.get_ref() {
            DeValue::String(text) => Unexpected::Str(text),
            DeValue::Integer(number) => Unexpected::Other(number.as_str()),
            DeValue::Float(number) => Unexpected::Other(number.as_str()),
            DeValue::Boolean(value) => Unexpected::Bool(*value),
            DeValue::Datetime(_) => Unexpected::Other("a date or time"),
            DeValue::Array(_) => Unexpected::Seq,
            DeValue::Table(_) => Unexpected::Map,
        };
        Refusal::invalid_type(found, &expected)
    }
}

fn finite(text: &str, largest: f64) -> Result<f64, Refusal> {
    let number = text.parse().ok().filter(|number: &f64| number.abs() <= largest);
    number.ok_or_else(|| {
        Refusal::Unplaced(format!("is {}, but must be a finite number within ±{largest:.1e}", shorten(text)))
    })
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
            match self.value.get_ref().as_float().map(|number| finite(number.as_str(), LARGEST_EXACT)) {
                Some(Ok(number)) if number.fract() == 0.0 => self.placing(|_| visitor.visit_i64(number as i64)),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|value| match value {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
            DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => Err(Refusal::Unplaced("is too large for a whole number".to_owned())),
            },
            DeValue::Float(number) => visitor.visit_f64(finite(number.as_str(), f64::MAX)?),
            DeValue::Boolean(value) => visitor.visit_bool(*value),
            DeValue::Datetime(time) => visitor.visit_string(time.to_string()),
            DeValue::Array(items) => {
                let items = items.iter().enumerate().map(|(index, item)| self.item(index, item));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            DeValue::Table(table) => MapDeserializer::new(self.entries(table)).deserialize_any(visitor),
        })
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.value.get_ref().as_float() {
            Some(number) => self.placing(|_| visitor.visit_f64(finite(number.as_str(), f32::MAX.into())?)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|_| visitor.visit_some(Self { path: self.path.clone(), ..self }))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|_| visitor.visit_newtype_struct(Self { path: self.path.clone(), ..self }))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Refusal> {
        self.placing(|value| match value.as_array().map(|items| items.len()) {
            Some(found) if found == length => Ok(()),
            Some(found) => Err(Refusal::Unplaced(format!("has {found} items, but must have {length}"))),
            None => Err(self.mismatch(&format!("a list of {length} items"))),
        })?;
        self.deserialize_any(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.placing(|value| {
            let table = value.as_table().ok_or_else(|| self.mismatch("a table"))?;
            visitor.visit_map(MapDeserializer::new(self.known_entries(table, fields).into_iter()))
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.placing(|value| match value {
            DeValue::String(name) => visitor.visit_enum(name.as_ref().into_deserializer()),
            DeValue::Table(table) if table.len() == 1 => {
                visitor.visit_enum(Variant(self.entries(table).next().expect("the table has one entry")))
            }
            _ => Err(self.mismatch(&format!("one of \"{}\"", variants.join("\", \"")))),
        })
    }

    serde::forward_to_deserialize_any! {
        bool f64 char str string bytes byte_buf unit unit_struct seq map identifier ignored_any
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
        self.placing(|value| match value.as_table() {
            Some(table) if table.is_empty() => Ok(()),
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
