//! Lays a designer's changes over a game's files.

use matchlock_core::advice;
use toml::de::DeTable;

use crate::node::{self, Entry, Node, Place, Value};
use crate::{ContentError, Document, Fault, Source, document, source};

pub fn parse(overrides: &str) -> Result<toml::Table, Fault> {
    let source = Source::decode("overrides", overrides.as_bytes())?;
    DeTable::parse(&source.text).map_err(|error| document::syntax_fault(&source, &error))?;
    source.text.parse().map_err(|error: toml::de::Error| {
        source.fault(error.span().map_or(0, |it| it.start), error.message())
    })
}

/// Each key of `overrides` begins with a file's name. A table is merged, a number names an entry of a list, and any
/// other value is replaced. A text in place of a file is the whole of that file.
pub fn apply(
    documents: &mut Vec<Document>,
    fields: &[&str],
    overrides: toml::Table,
) -> Result<(), ContentError> {
    for (key, changes) in overrides {
        let field = fields.iter().find(|field| field.eq_ignore_ascii_case(&key));
        let field = field.ok_or_else(|| {
            Fault::general(format_args!("there is no file `{key}`: {}", advice(&key, fields)))
        })?;
        let mut folders = documents.iter().filter_map(|document| source::folder(&document.name));
        let is_folder = folders.any(|folder| folder.eq_ignore_ascii_case(field));
        match changes {
            toml::Value::Table(inner) if is_folder => {
                for (name, changes) in inner {
                    change(documents, &format!("{field}/{name}.toml"), changes)?;
                }
            }
            changes => change(documents, &format!("{field}.toml"), changes)?,
        }
    }
    Ok(())
}

fn change(documents: &mut Vec<Document>, name: &str, changes: toml::Value) -> Result<(), ContentError> {
    let stem = source::stem(name).filter(|_| changes.is_table() || changes.is_str());
    let stem =
        stem.ok_or_else(|| Fault::in_file(name, "name a value inside the file, as in `file.key = 1`"))?;
    let index = documents.iter().position(|document| document.stem == stem).unwrap_or_else(|| {
        documents.push(Document::empty(name, &stem));
        documents.len() - 1
    });
    match changes {
        toml::Value::String(whole) => documents[index] = Document::parse(name, whole.as_bytes())?,
        changes => merge(&mut documents[index].root, changes)?,
    }
    Ok(())
}

pub fn merge(node: &mut Node, changes: toml::Value) -> Result<(), Fault> {
    let place = &node.place;
    match (&mut node.value, changes) {
        (Value::Sheet(sheet), changes @ toml::Value::Table(_)) => sheet.change(changes),
        (Value::Table(table), toml::Value::Table(changes)) => {
            for (key, change) in changes {
                let key = node::find(table, &key).map_or(key, |(own, _)| own.clone());
                let blank = || Entry::new(Node { place: place.clone(), value: Value::Blank });
                merge(&mut table.entry(key).or_insert_with(blank).node, change)?;
            }
        }
        (Value::List(items), toml::Value::Table(changes)) => {
            let length = items.len();
            for (key, change) in changes {
                let item = key.parse().ok().and_then(|index: usize| items.get_mut(index));
                let wrong = || format!("`{key}` is no entry of a list of {length}, which counts from 0");
                merge(item.ok_or_else(|| place.fault(wrong()))?, change)?;
            }
        }
        (_, change) => *node = replacement(place, change),
    }
    Ok(())
}

fn replacement(place: &Place, change: toml::Value) -> Node {
    let value = match change {
        toml::Value::String(text) => Value::Text(text),
        toml::Value::Integer(number) => Value::Whole { digits: number.to_string(), radix: 10 },
        toml::Value::Float(number) => Value::Float(format!("{number:?}").to_lowercase()),
        toml::Value::Boolean(value) => Value::Boolean(value),
        toml::Value::Datetime(time) => Value::Datetime(time.to_string()),
        toml::Value::Array(items) => {
            Value::List(items.into_iter().map(|item| replacement(place, item)).collect())
        }
        toml::Value::Table(table) => {
            let entries =
                table.into_iter().map(|(key, change)| (key, Entry::new(replacement(place, change))));
            Value::Table(entries.collect())
        }
    };
    Node { place: place.clone(), value }
}
