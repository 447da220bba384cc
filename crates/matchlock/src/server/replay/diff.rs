//! `replay diff`.

use std::path::Path;

use matchlock_core::Tick;
use matchlock_replay::Header;
use serde_json::Value;

use super::{at, open, plain};
use crate::server::failure::{Failure, Result};
use crate::server::process::print;

pub fn run(a: &Path, b: &Path) -> Result {
    let (mut left, mut right, mut from) = (open(a)?, open(b)?, Tick(0));
    let same_schema = left.header().shapes == right.header().shapes;
    let hint = likely_cause(left.header(), right.header());
    if left.game() != right.game() {
        return Err(Failure::refused(format!("the game is {:?} against {:?}", left.game(), right.game())));
    }
    let differ = |cause: String| Err(Failure::refused(plain(&cause) + hint));
    loop {
        let next = [left.next_sound(from).map_err(at(a))?, right.next_sound(from).map_err(at(b))?];
        let Some(tick) = next.into_iter().flatten().min() else { break };
        if let Some((_, lacking)) = next.into_iter().zip([a, b]).find(|&(next, _)| next != Some(tick)) {
            return differ(format!("tick {tick} is not in {}", lacking.display()));
        }
        from = tick + 1;
        if same_schema && left.sample(tick).map_err(at(a))? == right.sample(tick).map_err(at(b))? {
            continue;
        }
        let (left, right) = (left.json(tick).map_err(at(a))?, right.json(tick).map_err(at(b))?);
        // A cause is named before its effects.
        let mut parts = ["inputs", "world", "events"].into_iter();
        if let Some(difference) = parts.find_map(|part| difference(part, &left[part], &right[part])) {
            return differ(format!("on tick {tick}, {difference}"));
        }
    }
    match difference(
        "the result",
        &serde_json::to_value(left.outcome())?,
        &serde_json::to_value(right.outcome())?,
    ) {
        Some(difference) => differ(difference),
        None => print("they are the same on every tick"),
    }
}

fn likely_cause(left: &Header, right: &Header) -> &'static str {
    let causes = [
        (left.shapes != right.shapes, " (their schemas differ)"),
        (left.content != right.content, " (their content differs)"),
        (left.terms.seed != right.terms.seed, " (their seeds differ)"),
    ];
    causes.into_iter().find(|&(differs, _)| differs).map_or("", |(_, cause)| cause)
}

fn difference(path: &str, left: &Value, right: &Value) -> Option<String> {
    let shown = |value: &Value| match value {
        Value::Array(_) | Value::Object(_) => "present".to_owned(),
        Value::Null => "absent".to_owned(),
        plain => plain.to_string(),
    };
    match (left, right) {
        _ if left == right => None,
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys())
            .find_map(|key| difference(&format!("{path}.{key}"), &left[key], &right[key])),
        (Value::Array(a), Value::Array(b)) => (0..a.len().max(b.len())).find_map(|index| {
            let id = left[index].get("id").filter(|&id| Some(id) == right[index].get("id"));
            let path = id.map_or_else(|| format!("{path}[{index}]"), |id| format!("{path}#{id}"));
            difference(&path, &left[index], &right[index])
        }),
        _ => Some(format!("{path} is {} against {}", shown(left), shown(right))),
    }
}
