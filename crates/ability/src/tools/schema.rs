//! The JSON Schema of an ability's file, from which editors complete and check it.

use serde_json::{Map, Value, json};

use crate::compile::{Compiler, MAX_COMPONENTS, MAX_EXITS, MAX_STATES};
use crate::kinds::List;
use crate::{Blocks, Keys, Kinds};

/// It covers the standard kinds and the game's own. What a schema cannot say, such as which states exist, is left to
/// the game's check.
pub fn json_schema<B: Blocks>() -> Value {
    let kinds = Kinds::<B>::of_game();
    let (guard, time) = (reference("condition"), reference("time"));
    let exit = json!({
        "to": { "description": "The next state.", "type": "string" },
        "spend": { "description": "Whether it needs a charge, and uses it.", "type": "boolean" },
        "if": guard,
    });
    let call = json!({ "action": { "type": "string" }, "with": { "description": "Its parameters.", "type": "object" } });
    let run = |shared: &Value| kind("kind", "run", "Runs an action.", joined(&call, shared), &["action"]);

    let component = json!({ "every": time, "if": guard });
    let mut components = variants(&kinds, &kinds.components, "kind", &component, &[]);
    components.push(run(&component));
    let times = json!({ "anyOf": [{ "type": "integer", "minimum": 1 }, reference("parameter")] });
    let step = json!({ "for": time, "repeat": times, "if": guard });
    let mut steps = variants(&kinds, &kinds.components, "kind", &step, &[]);
    steps.push(run(&step));
    steps.push(kind(
        "kind",
        "wait",
        "Delays the steps after it.",
        joined(&json!({ "time": time }), &step),
        &["time"],
    ));

    let mut conditions = variants(&kinds, &kinds.conditions, "kind", &json!({}), &[]);
    conditions.extend(["all", "any"].map(|key| table(json!({ key: list("condition", None) }), &[key])));
    conditions
        .extend([table(json!({ "not": guard }), &["not"]), json!({ "enum": kinds.conditions.names() })]);
    conditions.push(reference("parameter"));

    let definitions = json!({
        "parameter": { "description": "A parameter of the action.", "type": "string", "pattern": "^\\$" },
        "flag": { "anyOf": [{ "type": "boolean" }, reference("parameter")] },
        "time": { "anyOf": [
            { "description": "In seconds.", "type": "number", "minimum": 0, "maximum": 3600 },
            { "type": "string", "pattern": "^\\s*[0-9.]+\\s*([mM]?[sS])?\\s*$" },
            reference("parameter"),
        ] },
        "call": { "anyOf": [{ "type": "string" }, table(call.clone(), &["action"])] },
        "condition": { "anyOf": conditions },
        "exit": { "anyOf": variants(&kinds, &kinds.exits, "on", &exit, &["to"]) },
        "component": { "anyOf": components },
        "step": { "anyOf": steps },
        "hud": { "anyOf": hud_parts() },
    });
    let head = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("An ability of {}", B::NAME),
        "$defs": definitions,
    });
    joined(&head, &file())
}

fn file() -> Value {
    let text = |help: &str| json!({ "description": help, "type": "string" });
    let named = |entry: Value| json!({ "type": "object", "additionalProperties": entry });
    let charges = json!({
        "max": { "type": "integer", "minimum": 1, "maximum": 255 },
        "recharge": reference("time"),
        "paused_in": { "description": "The states in which nothing recharges.", "type": "array", "items": { "type": "string" } },
    });
    let state = json!({
        "timer": text("The timer that runs in this state."),
        "exits": list("exit", Some(MAX_EXITS)),
        "components": list("component", Some(MAX_COMPONENTS)),
        "hud": list("hud", None),
        "bot": reference("condition"),
    });
    let action = json!({
        "parameters": { "description": "Each with its default.", "type": "object" },
        "steps": list("step", None),
    });
    let keys = json!({
        "name": text("What players see."),
        "start": text("The state to begin in."),
        "hud": list("hud", None),
        "charges": table(charges, &["max", "recharge"]),
        "timers": named(reference("time")),
        "states": joined(&named(table(state, &[])), &json!({ "maxProperties": MAX_STATES })),
        "actions": named(table(action, &["steps"])),
    });
    table(keys, &[])
}

fn hud_parts() -> [Value; 4] {
    let text = |key: &str| json!({ key: { "type": "string" } });
    [
        kind("kind", "icon", "A picture, by its name in the view.", text("name"), &["name"]),
        kind("kind", "charges", "The charges, and the next one's progress.", json!({}), &[]),
        kind("kind", "button", "What a press would do.", text("label"), &["label"]),
        kind("kind", "bar", "The time left.", text("label"), &["label"]),
    ]
}

/// Runs each kind's reader on no file, to learn its keys.
fn variants<B: Blocks, T>(
    kinds: &Kinds<B>,
    list: &List<B, T>,
    tag: &str,
    shared: &Value,
    required: &[&str],
) -> Vec<Value> {
    let mut compiler = Compiler::new(kinds);
    let variants = list.0.iter().map(|described| {
        let mut keys = Keys::new(&mut compiler, None);
        (described.read)(&mut keys);
        let own = keys.asked.iter().map(|asked| (asked.key.to_owned(), asked.schema.clone())).collect();
        let needed = keys.asked.iter().filter(|asked| asked.required).map(|asked| asked.key);
        let needed: Vec<_> = needed.chain(required.iter().copied()).collect();
        kind(tag, described.name, described.help, joined(&own, shared), &needed)
    });
    variants.collect()
}

fn kind(tag: &str, name: &str, help: &str, keys: Value, required: &[&str]) -> Value {
    let keys = joined(&json!({ tag: { "const": name, "description": help } }), &keys);
    table(keys, &[&[tag], required].concat())
}

fn table(keys: Value, required: &[&str]) -> Value {
    json!({ "type": "object", "properties": keys, "required": required, "additionalProperties": false })
}

fn list(item: &str, most: Option<usize>) -> Value {
    let list = json!({ "type": "array", "items": reference(item) });
    most.map_or(list.clone(), |most| joined(&list, &json!({ "maxItems": most })))
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn joined(first: &Value, second: &Value) -> Value {
    Value::Object([first, second].into_iter().filter_map(Value::as_object).flat_map(Map::clone).collect())
}
