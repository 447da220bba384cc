//! What the player at the browser does.

use std::time::Duration;

use super::key::Key;
use crate::server::scenario::node::{Node, Read};
use crate::server::values;

const VERBS: [&str; 7] = ["press", "type", "keys", "see", "screen", "wait", "screenshot"];
const MOST_KEYS: usize = 8;

pub struct Step {
    pub action: Action,
    /// It in words.
    pub text: String,
    pub line: Option<u32>,
}

pub enum Action {
    /// A button or a link by its name, and for how long.
    Press(String, Duration),
    Type {
        text: String,
        field: String,
    },
    Keys(Vec<Key>, Duration),
    See(String),
    Screen(String),
    Wait(Duration),
    Screenshot(String),
}

impl Step {
    pub fn read(node: Node) -> Read<Self> {
        let verb = node.only(&[&VERBS[..], &["for", "into"]].concat())?.one_of(&VERBS)?;
        match verb.key {
            "press" | "keys" => node.only(&[verb.key, "for"])?,
            "type" => node.only(&["type", "into"])?,
            other => node.only(&[other])?,
        };
        let time = node.optional("for", |node| node.parsed(values::countdown))?;
        let lasting = time.map(|time| format!(" for {} s", time.as_secs_f64())).unwrap_or_default();
        let (text, action) = match verb.key {
            "press" => (
                format!("press “{}”{lasting}", name(verb)?),
                Action::Press(name(verb)?, time.unwrap_or_default()),
            ),
            "type" => {
                let (text, field) =
                    (verb.text()?.to_owned(), name(node.require("into", "the field's label")?)?);
                (format!("type “{text}” into “{field}”"), Action::Type { text, field })
            }
            "keys" => {
                let keys = keys(verb)?;
                let codes: Vec<_> = keys.iter().map(|key| key.code.as_str()).collect();
                (
                    format!("press {}{lasting}", codes.join(" + ")),
                    Action::Keys(keys, time.unwrap_or_default()),
                )
            }
            "see" => (format!("see “{}”", name(verb)?), Action::See(name(verb)?)),
            "screen" => (format!("reach the screen “{}”", name(verb)?), Action::Screen(name(verb)?)),
            "wait" => {
                let time = verb.parsed(values::countdown)?;
                (format!("wait {} s", time.as_secs_f64()), Action::Wait(time))
            }
            _ => (format!("take the screenshot “{}”", name(verb)?), Action::Screenshot(name(verb)?)),
        };
        Ok(Self { action, text, line: verb.line() })
    }
}

/// A blank one would be found anywhere.
fn name(node: Node) -> Read<String> {
    Some(node.text()?.trim().to_owned())
        .filter(|name| !name.is_empty())
        .ok_or_else(|| node.fault("it is blank"))
}

/// One, or a list.
fn keys(node: Node) -> Read<Vec<Key>> {
    let keys = if node.value.is_array() { node.items(MOST_KEYS)? } else { vec![node] };
    if keys.is_empty() {
        return Err(node.fault("name a key"));
    }
    keys.into_iter().map(|key| key.parsed(Key::parse)).collect()
}
