//! Lays a designer's changes over a game's files.

use matchlock_core::advice;
use toml::{Table, Value};

use crate::{Document, Fault, Files, Source, source};

/// Each key of `overrides` begins with a file's name. A table is merged, a number names an entry of a list, and any
/// other value is replaced.
pub fn apply(files: &[(&str, &[u8])], fields: &[&str], overrides: &str) -> Result<Files, Fault> {
    let mut files: Files = files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect();
    for (key, changes) in table("overrides", overrides.as_bytes())? {
        let field = fields.iter().find(|field| field.eq_ignore_ascii_case(&key));
        let field = field.ok_or_else(|| {
            Fault::general(format_args!("there is no file `{key}`: {}", advice(&key, fields)))
        })?;
        let is_folder = files
            .iter()
            .any(|(name, _)| source::folder(name).is_some_and(|it| it.eq_ignore_ascii_case(field)));
        match changes {
            Value::Table(inner) if is_folder => {
                inner.into_iter().try_for_each(|(name, changes)| {
                    change(&mut files, format!("{field}/{name}.toml"), changes)
                })?;
            }
            changes => change(&mut files, format!("{field}.toml"), changes)?,
        }
    }
    Ok(files)
}

fn table(name: &str, bytes: &[u8]) -> Result<Table, Fault> {
    let source = Source::decode(name, bytes)?;
    Document::parse(&source)?;
    source.text.parse().map_err(|error: toml::de::Error| {
        source.fault(error.span().map_or(0, |it| it.start), error.message())
    })
}

fn change(files: &mut Files, name: String, changes: Value) -> Result<(), Fault> {
    let stem = source::stem(&name).filter(|_| changes.is_table());
    let stem =
        stem.ok_or_else(|| Fault::in_file(&name, "name a value inside the file, as in `file.key = 1`"))?;
    let old = files.extract_if(.., |(other, _)| source::stem(other).as_ref() == Some(&stem)).next();
    let (name, bytes) = old.unwrap_or((name, Vec::new()));
    let mut value = Value::Table(table(&name, &bytes)?);
    merge(&mut value, changes).map_err(|cause| Fault::in_file(&name, cause))?;
    let text = toml::to_string(&value).map_err(|cause| Fault::in_file(&name, cause))?;
    files.push((name, text.into_bytes()));
    files.sort();
    Ok(())
}

fn merge(value: &mut Value, changes: Value) -> Result<(), String> {
    match (value, changes) {
        (Value::Table(table), Value::Table(changes)) => changes
            .into_iter()
            .try_for_each(|(key, change)| merge(table.entry(key).or_insert(Value::Boolean(false)), change)),
        (Value::Array(items), Value::Table(changes)) => changes.into_iter().try_for_each(|(key, change)| {
            let wrong = format!("`{key}` is no entry of a list of {}, which counts from 0", items.len());
            merge(key.parse().ok().and_then(|index: usize| items.get_mut(index)).ok_or(wrong)?, change)
        }),
        (value, change) => {
            *value = change;
            Ok(())
        }
    }
}
