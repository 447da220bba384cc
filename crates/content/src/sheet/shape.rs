//! Makes a list or a table of a sheet's rows.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use matchlock_core::shorten;

use super::header::Column;
use super::{Cell, Row, Sheet, VALUE};
use crate::node::{Entry, Node, Place, Table, Value};
use crate::{Fault, MAX_DEPTH, overrides};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Each row is an item.
    List,
    /// The first column holds keys.
    Map,
    /// The first column holds names of fields, which may be dotted.
    Struct,
}

/// A sheet that takes its shape from the type that reads it.
pub struct Unshaped {
    sheet: Sheet,
    changes: Vec<toml::Value>,
    shaped: OnceCell<Result<Node, Fault>>,
}

impl Unshaped {
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet, changes: Vec::new(), shaped: OnceCell::new() }
    }

    /// An override waits for the shape, which decides whether `3` is a key or the fourth row.
    pub fn change(&mut self, changes: toml::Value) {
        self.changes.push(changes);
    }

    pub fn shaped(&self, shape: Shape) -> Result<&Node, Fault> {
        let build = || {
            let mut node = if shape == Shape::List { self.sheet.list()? } else { self.sheet.table(shape)? };
            self.changes.iter().try_for_each(|changes| overrides::merge(&mut node, changes.clone()))?;
            Ok(node)
        };
        self.shaped.get_or_init(build).as_ref().map_err(Fault::clone)
    }

    pub fn as_read(&self) -> Option<&Node> {
        self.shaped.get()?.as_ref().ok()
    }
}

impl Sheet {
    fn list(&self) -> Result<Node, Fault> {
        let items = self.rows.iter().map(|row| self.entry(row, 0)).collect::<Result<_, _>>()?;
        Ok(Node { place: self.corner(), value: Value::List(items) })
    }

    fn table(&self, shape: Shape) -> Result<Node, Fault> {
        let (mut table, mut rows) = (Node::table(self.corner()), BTreeMap::new());
        for row in &self.rows {
            let place = self.place(row.number, &self.columns[0]);
            let key =
                row.cells[0].as_ref().ok_or_else(|| place.fault("the row has no key in its first column"))?;
            let key = key.as_text().map_err(|refusal| place.fault(format_args!("the key {refusal}")))?;
            if let Some(first) = rows.insert(key, row.number) {
                return Err(place.fault(format_args!("the key `{}` is also in row {first}", shorten(key))));
            }
            let path: Vec<_> = match shape {
                Shape::Struct => key.splitn(MAX_DEPTH + 1, '.').map(str::trim).collect(),
                _ => vec![key],
            };
            insert(&mut table, &path, &place, self.entry(row, 1)?)?;
        }
        Ok(table)
    }

    /// A row, but for its first `skipped` cells.
    fn entry(&self, row: &Row, skipped: usize) -> Result<Node, Fault> {
        let (columns, cells) = (&self.columns[skipped..], &row.cells[skipped..]);
        let leaf = |column: &Column, cell: &Option<Cell>| Node {
            place: self.place(row.number, column),
            value: cell.clone().map_or(Value::Blank, Value::Cell),
        };
        if let ([column], [cell]) = (columns, cells)
            && column.path == [VALUE]
        {
            return Ok(leaf(column, cell));
        }
        let mut entry = Node::table(self.place(row.number, &self.columns[0]));
        // A key alone is an entry that has nothing, and not an absent one.
        if cells.iter().any(Option::is_some) {
            for (column, cell) in columns.iter().zip(cells) {
                insert(&mut entry, &column.path, &self.place(self.header_row, column), leaf(column, cell))?;
            }
        }
        Ok(entry)
    }
}

/// `attack` and `attack.ranged.reach` may both be columns, as long as no row fills both.
fn insert(root: &mut Node, path: &[impl AsRef<str>], key_place: &Place, new: Node) -> Result<(), Fault> {
    let mut node = root;
    for (depth, key) in path.iter().enumerate() {
        if matches!(node.value, Value::Blank) {
            *node = Node::table(new.place.clone());
        }
        let Value::Table(table) = &mut node.value else { return clash(&path[..depth], &new) };
        node = &mut slot(table, key.as_ref(), key_place, &new).node;
    }
    if !node.is_blank() {
        return clash(path, &new);
    }
    if !new.is_blank() {
        *node = new;
    }
    Ok(())
}

fn slot<'a>(table: &'a mut Table, key: &str, key_place: &Place, new: &Node) -> &'a mut Entry {
    table.entry(key.to_owned()).or_insert_with(|| Entry {
        key_place: key_place.clone(),
        node: Node { place: new.place.clone(), value: Value::Blank },
    })
}

fn clash(path: &[impl AsRef<str>], new: &Node) -> Result<(), Fault> {
    if new.is_blank() {
        return Ok(());
    }
    let path = shorten(&path.iter().map(AsRef::as_ref).collect::<Vec<_>>().join("."));
    Err(new.place.fault(format_args!("`{path}` is given both as a whole and in parts: keep one")))
}
