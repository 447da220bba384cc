//! The values of a TOML file or a sheet, each of which knows its place.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;

use toml::Spanned;
use toml::de::DeValue;

use crate::sheet::{Cell, Unshaped};
use crate::{Fault, Source};

#[derive(Clone)]
pub struct Place {
    source: Rc<Source>,
    spot: Spot,
}

#[derive(Clone, Copy)]
enum Spot {
    Offset(usize),
    /// Both count from 1.
    Cell {
        row: usize,
        column: usize,
    },
}

impl Place {
    pub fn offset(source: &Rc<Source>, offset: usize) -> Self {
        Self { source: source.clone(), spot: Spot::Offset(offset) }
    }

    pub fn cell(source: &Rc<Source>, row: usize, column: usize) -> Self {
        Self { source: source.clone(), spot: Spot::Cell { row, column } }
    }

    pub fn is_cell(&self) -> bool {
        matches!(self.spot, Spot::Cell { .. })
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        match self.spot {
            Spot::Offset(offset) => self.source.fault(offset, cause),
            Spot::Cell { row, column } => Fault {
                position: Some((row, column)),
                is_cell: true,
                ..Fault::in_file(&self.source.name, cause)
            },
        }
    }
}

pub struct Node {
    pub place: Place,
    pub value: Value,
}

pub enum Value {
    Text(String),
    Whole {
        digits: String,
        radix: u32,
    },
    Float(String),
    Boolean(bool),
    Datetime(String),
    List(Vec<Node>),
    Table(Table),
    Cell(Cell),
    /// An empty cell. It is absent, but a fault about its absence has a place.
    Blank,
    Sheet(Box<Unshaped>),
}

pub type Table = BTreeMap<String, Entry>;

pub struct Entry {
    pub key_place: Place,
    pub node: Node,
}

impl Entry {
    pub fn new(node: Node) -> Self {
        Self { key_place: node.place.clone(), node }
    }

    /// Whether this entry, under `key`, is the one for `name`. A sheet's keys match however they are spelt.
    pub fn answers_to(&self, key: &str, name: &str) -> bool {
        key == name || self.key_place.is_cell() && letters(key).eq(letters(name))
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !matches!(letter, '_' | '-' | ' ')).flat_map(char::to_lowercase)
}

/// The entry for `name`, with its own key.
pub fn find<'a>(table: &'a Table, name: &str) -> Option<(&'a String, &'a Entry)> {
    table.get_key_value(name).or_else(|| table.iter().find(|(key, entry)| entry.answers_to(key, name)))
}

impl Node {
    pub fn table(place: Place) -> Self {
        Self { place, value: Value::Table(Table::new()) }
    }

    pub fn from_toml(source: &Rc<Source>, toml: Spanned<DeValue>) -> Self {
        let place = Place::offset(source, toml.span().start);
        let value = match toml.into_inner() {
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Integer(number) => {
                Value::Whole { digits: number.as_str().into(), radix: number.radix() }
            }
            DeValue::Float(number) => Value::Float(number.as_str().into()),
            DeValue::Boolean(value) => Value::Boolean(value),
            DeValue::Datetime(time) => Value::Datetime(time.to_string()),
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| Self::from_toml(source, item)).collect())
            }
            DeValue::Table(table) => {
                let entries = table.into_iter().map(|(key, value)| {
                    let key_place = Place::offset(source, key.span().start);
                    (key.into_inner().into_owned(), Entry { key_place, node: Self::from_toml(source, value) })
                });
                Value::Table(entries.collect())
            }
        };
        Self { place, value }
    }

    /// An empty cell, or columns that are all empty.
    pub fn is_blank(&self) -> bool {
        match &self.value {
            Value::Blank => true,
            Value::Table(table) => !table.is_empty() && table.values().all(|entry| entry.node.is_blank()),
            _ => false,
        }
    }

    /// The entry of a table, or the item of a list.
    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.value {
            Value::Table(table) => find(table, key).map(|(_, entry)| &entry.node),
            Value::List(items) => items.get(key.parse::<usize>().ok()?),
            Value::Sheet(sheet) => sheet.as_read()?.get(key),
            _ => None,
        }
    }
}
