//! Numbers, times, names and lists.

use std::ops::RangeInclusive;

use matchlock_core::advice;
use serde_json::Value;

use super::{Compiler, Node};
use crate::Blocks;

const LONGEST_SECONDS: f64 = 3600.0;
const LONGEST_TEXT: usize = 40;

impl<'a, B: Blocks> Compiler<'a, B> {
    pub fn mismatch<T>(&mut self, node: &Node, expected: &str) -> Option<T> {
        self.refuse(node, format_args!("is {}, but must be {expected}", node.shown()));
        None
    }

    /// Follows a `"$name"` to the parameter's value.
    pub fn resolve(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        let Some(name) = node.value.as_str().and_then(|text| text.strip_prefix('$')) else {
            return Some(node);
        };
        let cause = match node
            .scope
            .and_then(|scope| self.calls.get(scope))
            .map(|call| (call.arguments.get(name), &call.arguments))
        {
            Some((Some(argument), _)) => return Some(argument.clone()),
            Some((None, known)) => advice(name, &known.keys().copied().collect::<Vec<_>>()),
            None => "only the steps of an action have parameters".to_owned(),
        };
        self.refuse(&node, format_args!("names no parameter: {cause}"));
        None
    }

    pub fn number(&mut self, node: &Node, range: RangeInclusive<f32>) -> Option<f32> {
        let number = node.value.as_f64().map(|number| number as f32).filter(|number| range.contains(number));
        number.or_else(|| self.mismatch(node, &format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn count(&mut self, node: &Node, most: u8) -> Option<u8> {
        let whole = node
            .value
            .as_f64()
            .filter(|number| number.fract() == 0.0 && (1.0..=most.into()).contains(number));
        whole
            .map(|number| number as u8)
            .or_else(|| self.mismatch(node, &format!("a whole number from 1 to {most}")))
    }

    /// The nearest number of ticks. A time above zero takes at least one.
    pub fn time(&mut self, node: &Node) -> Option<u32> {
        match node.value.as_f64().or_else(|| seconds(node.value.as_str()?)) {
            None => self.mismatch(node, "a time, such as 1.5, \"1.5s\" or \"1500ms\""),
            Some(..0.0) => {
                self.refuse(node, format_args!("is {}, but a time cannot be negative", node.shown()));
                None
            }
            Some(0.0) => Some(0),
            Some(seconds @ ..=LONGEST_SECONDS) => {
                Some(((seconds * f64::from(B::TICK_RATE) + 0.5) as u32).max(1))
            }
            Some(_) => self.mismatch(node, "at most an hour"),
        }
    }

    /// A time above zero.
    pub fn period(&mut self, node: &Node) -> Option<u32> {
        Some(self.time(node)?).filter(|&ticks| ticks > 0).or_else(|| self.mismatch(node, "a time above zero"))
    }

    pub fn flag(&mut self, node: &Node) -> bool {
        node.value.as_bool().or_else(|| self.mismatch(node, "true or false")).unwrap_or(false)
    }

    pub fn text(&mut self, node: &Node<'a>) -> Option<&'a str> {
        let is_line = |text: &&str| {
            (1..=LONGEST_TEXT).contains(&text.trim().chars().count()) && !text.chars().any(char::is_control)
        };
        let text = node.value.as_str().filter(is_line).map(str::trim);
        text.or_else(|| self.mismatch(node, &format!("one line of 1 to {LONGEST_TEXT} letters, in quotes")))
    }

    /// Which of some names it is. `what` says what they name.
    pub fn name(&mut self, node: &Node, what: &str, known: &[&str]) -> Option<usize> {
        let Value::String(name) = node.value else { return self.mismatch(node, "a name in quotes") };
        known.iter().position(|known| known == name).or_else(|| {
            self.refuse(
                node,
                format_args!("is the unknown {what} {}: {}", node.shown(), advice(name, known)),
            );
            None
        })
    }

    pub fn list(&mut self, node: &Node<'a>, most: usize) -> Vec<Node<'a>> {
        match node.value.as_array().map(Vec::len) {
            None => drop(self.mismatch::<()>(node, "a list")),
            Some(count) if count > most => {
                self.refuse(node, format_args!("has {count} items, and {most} is the most"))
            }
            Some(_) => {}
        }
        node.items().take(most).collect()
    }

    /// The entries of a table whose keys the designer chooses.
    pub fn named(&mut self, node: &Node<'a>, most: usize) -> Vec<(&'a str, Node<'a>)> {
        match node.value.as_object().map(|table| table.len()) {
            None => drop(self.mismatch::<()>(node, "a table")),
            Some(count) if count > most => {
                self.refuse(node, format_args!("has {count} entries, and {most} is the most"))
            }
            Some(_) => {}
        }
        let entries: Vec<_> = node.entries().take(most).collect();
        for (name, entry) in &entries {
            let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
            if !is_plain || !(1..=LONGEST_TEXT).contains(&name.chars().count()) {
                self.refuse(
                    entry,
                    format_args!("needs a name of 1 to {LONGEST_TEXT} letters, digits, `_` or `-`"),
                );
            }
        }
        entries
    }
}

/// Reads `1.5`, `1.5s` and `1500ms`, in any letter case.
fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, per_second) = match text.strip_suffix("ms") {
        Some(number) => (number, 1000.0),
        None => (text.strip_suffix('s').unwrap_or(&text), 1.0),
    };
    number
        .trim_end()
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite())
        .map(|number| number / per_second)
}
