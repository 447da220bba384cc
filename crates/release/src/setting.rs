//! Sets a key of a TOML file. What stays the same keeps its comments and its layout.

use std::collections::{HashMap, VecDeque};

use matchlock_content::{Fault, MAX_DEPTH, Source};
use serde_json::{Map, Value as Json, json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

const INDENT: &str = "\n    ";

/// 2^63. JSON reads a whole number that is longer still as a float, so floats are held to it too.
const TOO_LARGE: f64 = i64::MAX as f64;

/// The file with `value` under `keys`. A null stands for no key at all, there and inside the value.
pub fn set(name: &str, bytes: &[u8], keys: &[String], value: &Json) -> Result<String, Fault> {
    let (source, fault) = (Source::decode(name, bytes)?, |cause: &str| Fault::in_file(name, cause));
    let mut document: DocumentMut = source.text.parse().map_err(|cause: toml_edit::TomlError| {
        source.fault(cause.span().unwrap_or_default().start, cause.message())
    })?;
    check(value, keys.len()).map_err(|cause| fault(&cause))?;
    let mut whole = read(document.as_item());
    let mut place = &mut whole;
    for key in keys {
        if place.is_null() {
            *place = json!({});
        }
        let table = place.as_object_mut().ok_or_else(|| fault("the keys lead into what is no table"))?;
        place = table.entry(key).or_insert(Json::Null);
    }
    *place = value.clone();
    let whole = whole.as_object().ok_or_else(|| fault("a whole file must be a table"))?;
    for (key, value) in whole.iter().filter(|(_, value)| value.is_object()) {
        document.entry(key).or_insert_with(|| section(value));
    }
    merge_table(document.as_table_mut(), whole);
    Ok(with_heading_of(&source.text, &document.to_string()))
}

fn check(value: &Json, depth: usize) -> Result<(), String> {
    match value {
        _ if depth > MAX_DEPTH => Err(format!("the value is nested more than {MAX_DEPTH} deep")),
        Json::Number(number)
            if !number.is_i64() && number.as_f64().is_none_or(|it| it.abs() >= TOO_LARGE) =>
        {
            Err(format!("{number} is too large: a whole number in TOML is from {} to {}", i64::MIN, i64::MAX))
        }
        Json::Array(items) if items.contains(&Json::Null) => Err("a list in TOML cannot hold null".into()),
        Json::Array(items) => items.iter().try_for_each(|item| check(item, depth + 1)),
        Json::Object(fields) => fields.values().try_for_each(|field| check(field, depth + 1)),
        _ => Ok(()),
    }
}

/// The comment at the top belongs to the file, and not to the first key.
fn with_heading_of(before: &str, after: &str) -> String {
    let (heading, _) = before.split_once("\n\n").unwrap_or_default();
    let is_lost = heading.lines().all(|line| line.starts_with('#')) && !after.contains(heading);
    if is_lost { format!("{heading}\n\n{}", after.trim_start()) } else { after.trim_start().to_owned() }
}

fn read(item: &Item) -> Json {
    match item {
        Item::None => Json::Null,
        Item::Value(value) => read_value(value),
        Item::Table(table) => read_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| read_table(table)).collect(),
    }
}

fn read_table(table: &dyn TableLike) -> Json {
    table.iter().map(|(key, item)| (key, read(item))).collect()
}

fn read_value(value: &Value) -> Json {
    match value {
        Value::String(text) => json!(text.value()),
        Value::Integer(number) => json!(number.value()),
        Value::Float(number) if number.value().is_finite() => json!(number.value()),
        Value::Float(number) => json!(number.value().to_string()),
        Value::Boolean(flag) => json!(flag.value()),
        Value::Datetime(time) => json!(time.value().to_string()),
        Value::Array(items) => items.iter().map(read_value).collect(),
        Value::InlineTable(table) => read_table(table),
    }
}

/// The same for values that mean the same: JavaScript does not tell 1.0 from 1.
fn meaning(value: &Json) -> String {
    match value {
        Json::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(meaning)).join(",")),
        Json::Object(fields) => {
            let mut fields =
                Vec::from_iter(given(fields).map(|(key, it)| format!("{key:?}:{}", meaning(it))));
            fields.sort();
            format!("{{{}}}", fields.join(","))
        }
        other => other.to_string(),
    }
}

/// Those that are not null, with lists of tables last.
fn given(fields: &Map<String, Json>) -> impl Iterator<Item = (&String, &Json)> {
    let mut fields = Vec::from_iter(fields.iter().filter(|(_, value)| !value.is_null()));
    fields.sort_by_key(|(_, value)| value[0].is_object());
    fields.into_iter()
}

fn merge_table(table: &mut dyn TableLike, wanted: &Map<String, Json>) {
    let gone = table.iter().filter(|(key, _)| wanted.get(*key).is_none_or(Json::is_null));
    for key in Vec::from_iter(gone.map(|(key, _)| key.to_owned())) {
        table.remove(&key);
    }
    for (key, value) in given(wanted) {
        match table.get_mut(key) {
            Some(item) => merge(item, value),
            None => _ = table.insert(key, Item::Value(fresh(value, true))),
        }
    }
}

fn merge(item: &mut Item, wanted: &Json) {
    match (item, wanted) {
        (item, _) if meaning(&read(item)) == meaning(wanted) => {}
        (Item::Value(value), _) => merge_value(value, wanted),
        (Item::Table(table), Json::Object(fields)) if given(fields).next().is_some() => {
            merge_table(table, fields);
        }
        (Item::ArrayOfTables(tables), Json::Array(items))
            if !items.is_empty() && items.iter().all(Json::is_object) =>
        {
            *tables = merge_tables(tables, items);
        }
        (item, _) => *item = Item::Value(fresh(wanted, true)),
    }
}

fn merge_value(value: &mut Value, wanted: &Json) {
    let decor = value.decor().clone();
    match (&mut *value, wanted) {
        (value, _) if meaning(&read_value(value)) == meaning(wanted) => {}
        (Value::InlineTable(table), Json::Object(fields)) if given(fields).next().is_some() => {
            merge_table(table, fields);
            if !table.to_string().trim().contains('\n') {
                table.fmt();
            }
        }
        (Value::Array(list), Json::Array(items)) if !list.is_empty() => *list = merge_list(list, items),
        (Value::Float(_), Json::Number(number)) => *value = number.as_f64().unwrap_or_default().into(),
        _ => *value = fresh(wanted, false),
    }
    *value.decor_mut() = decor;
}

/// For each wanted entry, the old one that it was: an equal one, or else one of those that are left.
fn origins(old: impl Iterator<Item = Json>, wanted: &[Json]) -> Vec<Option<usize>> {
    let mut unused = HashMap::<_, VecDeque<_>>::new();
    old.enumerate().for_each(|(at, value)| unused.entry(meaning(&value)).or_default().push_back(at));
    let equals = Vec::from_iter(wanted.iter().map(|value| unused.get_mut(&meaning(value))?.pop_front()));
    let mut left = Vec::from_iter(unused.into_values().flatten());
    left.sort_unstable_by(|a, b| b.cmp(a));
    equals.into_iter().map(|equal| equal.or_else(|| left.pop())).collect()
}

fn merge_tables(old: &ArrayOfTables, wanted: &[Json]) -> ArrayOfTables {
    let origins = origins(old.iter().map(|table| read_table(table)), wanted);
    let merged =
        origins.into_iter().zip(wanted.iter().filter_map(Json::as_object)).map(|(origin, fields)| {
            let mut table = origin.and_then(|at| old.get(at)).cloned().unwrap_or_default();
            merge_table(&mut table, fields);
            place(&mut table, old.get(0).and_then(Table::position));
            table
        });
    merged.collect()
}

/// Tables that have the same position are written in their order.
fn place(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => place(inner, position),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(|inner| place(inner, position)),
            _ => {}
        }
    }
}

/// An entry takes along the comments above it, and the one at the end of its line.
fn merge_list(old: &Array, wanted: &[Json]) -> Array {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let last = old.iter().last().and_then(|value| value.decor().suffix());
    let gaps = old.iter().map(|value| text(value.decor().prefix()));
    let gaps = Vec::from_iter(gaps.chain([text(last) + &text(Some(old.trailing()))]));
    // The end of the line before, and the start of the entry's own.
    let gaps = Vec::from_iter(gaps.iter().map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))));
    let is_tall = gaps.iter().any(|(_, start)| start.starts_with('\n'));
    let usual = gaps[0].1.rfind('\n').map_or(INDENT, |at| &gaps[0].1[at..]);

    let (mut list, mut line_end) = (Array::new(), gaps[0].0);
    for (origin, item) in origins(old.iter().map(read_value), wanted).into_iter().zip(wanted) {
        let mut value = origin.and_then(|at| old.get(at)).cloned().unwrap_or_else(|| fresh(item, false));
        merge_value(&mut value, item);
        let start =
            origin.map(|at| gaps[at].1).filter(|start| start.starts_with('\n') || line_end.is_empty());
        list.push_formatted(value.decorated(format!("{line_end}{}", start.unwrap_or(usual)), ""));
        line_end = origin.map_or("", |at| gaps[at + 1].0);
    }
    if is_tall {
        let end = Some(gaps[old.len()].1).filter(|end| end.starts_with('\n'));
        list.set_trailing(format!("{line_end}{}", end.unwrap_or("\n")));
        list.set_trailing_comma(!list.is_empty());
    } else {
        list.fmt();
    }
    list
}

fn section(value: &Json) -> Item {
    let mut table = Table::new();
    table.decor_mut().set_prefix("\n");
    value.as_object().into_iter().for_each(|fields| merge_table(&mut table, fields));
    Item::Table(table)
}

/// With `may_be_tall`, a list of tables has a line for each.
fn fresh(value: &Json, may_be_tall: bool) -> Value {
    match value {
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into)
        }
        Json::String(text) => text.into(),
        Json::Array(items) => {
            let mut list = Array::from_iter(items.iter().map(|item| fresh(item, false)));
            if may_be_tall && value[0].is_object() {
                list.iter_mut().for_each(|item| item.decor_mut().set_prefix(INDENT));
                list.set_trailing("\n");
                list.set_trailing_comma(true);
            }
            list.into()
        }
        Json::Object(fields) => given(fields).map(|(key, it)| (key, fresh(it, false))).collect(),
        Json::Null => InlineTable::new().into(),
    }
}
