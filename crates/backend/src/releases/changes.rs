//! What differs between two releases, value by value.

use std::collections::BTreeSet;

use matchlock_api::releases::{Change, Link, Packs};
use serde_json::{Map, Value, json};

use super::{Parts, files};

const MOST_LISTED: usize = 1_000;
const LONGEST_VALUE: usize = 200;

/// The first changes, and how many there are.
pub fn between(before: &Parts, after: &Parts) -> (Vec<Change>, u32) {
    let mut changes = Vec::new();
    compare("", Some(&outline(before)), Some(&outline(after)), &mut changes);
    let count = changes.len() as u32;
    changes.truncate(MOST_LISTED);
    (changes, count)
}

fn outline(parts: &Parts) -> Value {
    let texts = parts.texts.iter().map(|it| (it.language.clone(), json!(it.texts)));
    let plurals = parts
        .texts
        .iter()
        .filter_map(|it| Some((it.language.clone(), it.plural.clone()?.to_string().into())));
    let packs = parts.packs.iter().map(|(platform, packs)| (platform.clone(), outline_packs(packs)));
    json!({
        "balance": rmpv::decode::read_value(&mut &*parts.balance).map_or_else(|_| fingerprint(&parts.balance), as_json),
        "modes": Map::from_iter(parts.modes.iter().map(|mode| (mode.name.clone(), json!(mode)))),
        "services": without_nulls(json!(parts.services)),
        "default_language": parts.default_language,
        "texts": Map::from_iter(texts),
        "plurals": Map::from_iter(plurals),
        "packs": Map::from_iter(packs),
    })
}

/// Keys that the files leave out would crowd out those that they give.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let given = fields.into_iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key, without_nulls(value))).collect()
        }
        other => other,
    }
}

/// One line for each file, whatever its tiers.
fn outline_packs(Packs { main, tiers }: &Packs) -> Value {
    let mut files = Map::new();
    for (path, Link { hash, size }) in tiers.values().chain([main]).flatten() {
        let sizes = files.entry(path).or_insert_with(|| json!([]));
        sizes.as_array_mut().into_iter().for_each(|it| it.push(format!("{size} bytes, {hash:.8}").into()));
    }
    files.into()
}

fn fingerprint(bytes: &[u8]) -> Value {
    format!("{} bytes, {:.8}", bytes.len(), files::hash(bytes)).into()
}

fn as_json(value: rmpv::Value) -> Value {
    use rmpv::Value::{Array, Binary, Ext, F32, Map};

    let key = |key: rmpv::Value| key.as_str().map_or_else(|| key.to_string(), Into::into);
    match value {
        Array(items) => items.into_iter().map(as_json).collect(),
        Map(entries) => entries.into_iter().map(|(name, value)| (key(name), as_json(value))).collect(),
        Binary(bytes) | Ext(_, bytes) => fingerprint(&bytes),
        // Widened, 0.1 would show as 0.10000000149.
        F32(number) => json!(number.to_string().parse::<f64>().ok()),
        other => other.as_str().map_or_else(|| other.to_string().parse().unwrap_or_default(), Into::into),
    }
}

/// A list's entries go by their ids if they have any, so that removing one does not shift the others.
fn children(value: &Value) -> Option<Map<String, Value>> {
    let Value::Array(items) = value else { return value.as_object().cloned() };
    let key = |(index, item): (usize, &Value)| {
        (item["id"].as_str().map_or(index.to_string(), Into::into), item.clone())
    };
    let children = Map::from_iter(items.iter().enumerate().map(key));
    (children.len() == items.len() && items.iter().all(Value::is_object)).then_some(children)
}

fn compare(path: &str, before: Option<&Value>, after: Option<&Value>, changes: &mut Vec<Change>) {
    let found = changes.len();
    if before == after {
        return;
    }
    if let Some((before, after)) = before.and_then(children).zip(after.and_then(children)) {
        for key in BTreeSet::from_iter(before.keys().chain(after.keys())) {
            let path =
                if path.is_empty() { key.clone() } else { format!("{path}.{}", key.replace('\u{4}', "|")) };
            compare(&path, before.get(key), after.get(key), changes);
        }
    }
    // Entries that have only moved are a change of the list.
    if changes.len() == found {
        let show = |value: &Value| value.to_string().chars().take(LONGEST_VALUE).collect();
        changes.push(Change { path: path.to_owned(), before: before.map(show), after: after.map(show) });
    }
}
