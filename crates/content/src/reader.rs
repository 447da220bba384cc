//! Hands one value to Serde, and gives whatever Serde refuses a place.
//!
//! It is stricter than the TOML parser's own reader: an unknown key, a number that is not finite and an item too many are
//! all faults, whatever attributes the game's types have.

mod deserializer;

use std::cell::RefCell;

use matchlock_core::{nearest, shorten};
use serde::de::{Error, Unexpected};

use crate::document::subject;
use crate::node::{Entry, Node, Place, Table, Value};
use crate::refusal::Refusal;
use crate::sheet::{Meaning, Shape, VALUE};
use crate::{Fault, MAX_DEPTH};

#[derive(Clone)]
pub struct Reader<'a> {
    node: &'a Node,
    path: String,
    depth: usize,
    /// How far it lies inside a sheet, whose rows are at 1.
    sheet_depth: Option<usize>,
    /// Those after which reading goes on, so that they are listed together.
    faults: &'a RefCell<Vec<Fault>>,
}

impl<'a> Reader<'a> {
    pub fn new(node: &'a Node, faults: &'a RefCell<Vec<Fault>>) -> Self {
        Self { node, path: String::new(), depth: 0, sheet_depth: None, faults }
    }

    fn inner(&self, path: String, node: &'a Node) -> Self {
        let sheet_depth = self.sheet_depth.map(|depth| depth + 1);
        Self { node, path, depth: self.depth + 1, sheet_depth, faults: self.faults }
    }

    fn entry(&self, key: &str, node: &'a Node) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.inner(format!("{}{dot}{}", self.path, shorten(key)), node)
    }

    fn item(&self, index: usize, node: &'a Node) -> Self {
        self.inner(format!("{}[{index}]", self.path), node)
    }

    fn is_row(&self) -> bool {
        self.sheet_depth == Some(1) && self.node.place.is_cell()
    }

    /// Gives a sheet the shape that its type wants.
    fn shaped(self, shape: Shape) -> Result<Self, Refusal> {
        let Value::Sheet(sheet) = &self.node.value else { return Ok(self) };
        Ok(Self { node: sheet.shaped(shape).map_err(Refusal::Placed)?, sheet_depth: Some(0), ..self })
    }

    fn fault(&self, place: &Place, refusal: &Refusal) -> Fault {
        place.fault(format_args!("{} {refusal}", subject(&self.path)))
    }

    /// Runs `read`, and puts a refusal that has no place yet at this value.
    fn placing<T>(&self, read: impl FnOnce(&'a Value) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let result = if self.depth > MAX_DEPTH {
            Err(Refusal::Unplaced(format!("lies more than {MAX_DEPTH} tables and lists deep")))
        } else {
            read(&self.node.value)
        };
        result.map_err(|refusal| {
            let node = match refusal {
                Refusal::Placed(_) => return refusal,
                Refusal::MissingKey(key) => self.node.get(key).unwrap_or(self.node),
                Refusal::Unplaced(_) => self.node,
            };
            Refusal::Placed(self.fault(&node.place, &refusal))
        })
    }

    fn entries(&self, table: &'a Table) -> impl Iterator<Item = (&'a str, Self)> {
        filled(table).map(|(key, entry)| (key, self.entry(key, &entry.node)))
    }

    /// Reports unknown keys. A misspelt one is read as the key that was meant, so that it is not also missing.
    fn known_entries(&self, table: &'a Table, fields: &'static [&'static str]) -> Vec<(&'a str, Self)> {
        let mut entries: Vec<(&str, Self)> = Vec::new();
        for (key, entry) in filled(table) {
            let refuse = |refusal| self.faults.borrow_mut().push(self.fault(&entry.key_place, &refusal));
            let is_free = |name: &&str| entries.iter().all(|(taken, _)| taken != name);
            let name = match known(key, entry, fields) {
                Some(name) if !is_free(&name) => {
                    refuse(Refusal::Unplaced(format!("has the key `{name}` twice")));
                    None
                }
                Some(name) => Some(name),
                None => {
                    refuse(self.unknown(key, fields));
                    let is_absent = |meant: &&str| self.node.get(meant).is_none_or(Node::is_blank);
                    nearest(key, fields).filter(is_absent).filter(is_free)
                }
            };
            entries.extend(name.map(|name| (name, self.entry(key, &entry.node))));
        }
        entries
    }

    fn unknown(&self, key: &str, fields: &'static [&'static str]) -> Refusal {
        let refusal = Refusal::unknown_field(key, fields);
        if self.is_row() && nearest(key, fields).is_none() {
            return Refusal::Unplaced(format!("{refusal}; the header of a column of notes begins with `#`"));
        }
        refusal
    }

    /// Those of a list, or of a sheet's columns `0`, `1` and so on. It is `None` for any other value.
    fn items(&self) -> Result<Option<Vec<Self>>, Refusal> {
        let nodes = match &self.node.value {
            Value::List(items) => items.iter().collect(),
            Value::Cell(cell) if cell.text == "[]" => Vec::new(),
            Value::Table(table) if self.node.place.is_cell() && table.keys().all(|key| is_index(key)) => {
                let item = |index: usize| match self.node.get(&index.to_string()) {
                    Some(node) if !node.is_blank() => Ok(node),
                    gap => {
                        let cause = format!("lacks item {index}: a list counts from 0, and has no gaps");
                        let place = &gap.unwrap_or(self.node).place;
                        Err(Refusal::Placed(self.fault(place, &Refusal::Unplaced(cause))))
                    }
                };
                (0..filled(table).count()).map(item).collect::<Result<_, _>>()?
            }
            _ => return Ok(None),
        };
        Ok(Some(nodes.into_iter().enumerate().map(|(index, node)| self.item(index, node)).collect()))
    }

    fn mismatch(&self, expected: &str) -> Refusal {
        let found = match &self.node.value {
            Value::Cell(cell) if cell.meaning != Meaning::Text => Unexpected::Other(&shorten(&cell.text)),
            Value::Cell(cell) => Unexpected::Str(&cell.text),
            Value::Text(text) => Unexpected::Str(text),
            Value::Whole { digits, .. } | Value::Float(digits) => Unexpected::Other(digits),
            Value::Boolean(value) => Unexpected::Bool(*value),
            Value::Datetime(_) => Unexpected::Other("a date or time"),
            Value::Blank => Unexpected::Other("empty"),
            Value::List(_) => Unexpected::Seq,
            Value::Table(_) | Value::Sheet(_) => Unexpected::Map,
        };
        Refusal::invalid_type(found, &expected)
    }

    /// Refuses a row where the type wants one value.
    fn single(&self) -> Result<(), Refusal> {
        self.placing(|value| match value {
            Value::Table(_) if self.is_row() => Err(Refusal::Unplaced(format!(
                "must be one value, so the sheet's header must be `key,{VALUE}`, or `{VALUE}` for a list"
            ))),
            _ => Ok(()),
        })
    }
}

fn filled(table: &Table) -> impl Iterator<Item = (&str, &Entry)> {
    table.iter().filter(|(_, entry)| !entry.node.is_blank()).map(|(key, entry)| (key.as_str(), entry))
}

/// The one of `names` that an entry's key stands for.
fn known(key: &str, entry: &Entry, names: &'static [&'static str]) -> Option<&'static str> {
    let exact = names.iter().find(|&&name| name == key);
    exact.or_else(|| names.iter().find(|name| entry.answers_to(key, name))).copied()
}

fn is_index(key: &str) -> bool {
    key.bytes().all(|byte| byte.is_ascii_digit())
}
