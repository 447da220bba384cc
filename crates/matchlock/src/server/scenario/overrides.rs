//! A scenario's changes to its game's content.

use std::path::Path;

use matchlock_content::Fault;
use toml::de::DeValue;

use super::node::{Node, Read};
use super::rules::Rules;
use crate::server::games::AnyGame;
use crate::server::release::guarded;

const MAX_CHANGES: usize = 200;

/// A line of TOML for each value, with a fault that only lacks its cause.
pub struct Overrides(Vec<(String, Fault)>);

impl Overrides {
    pub fn read(root: Node) -> Read<Self> {
        let mut changes = Self(Vec::new());
        for entry in root.optional("content", Node::entries)?.unwrap_or_default() {
            changes.add("", entry)?;
        }
        Ok(changes)
    }

    fn add(&mut self, prefix: &str, node: Node) -> Read<()> {
        let key = format!("{prefix}{}", quoted(node.key));
        match node.entries() {
            Ok(entries) if !entries.is_empty() => {
                entries.into_iter().try_for_each(|entry| self.add(&format!("{key}."), entry))
            }
            _ if self.0.len() == MAX_CHANGES => {
                Err(node.fault(format_args!("a scenario may change {MAX_CHANGES} values")))
            }
            _ => {
                self.0.push((format!("{key} = {}\n", inline(node.value)), node.fault("")));
                Ok(())
            }
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(line, _)| line.as_str()).collect()
    }

    /// A fault is put at the first change with which it appears.
    pub fn apply(&self, game: &dyn AnyGame, folder: Option<&Path>) -> Read<Box<dyn Rules>> {
        let load = |changes: &[(String, Fault)]| {
            let text: String = changes.iter().map(|(line, _)| line.as_str()).collect();
            let loaded = guarded(|| game.with_overrides(&text).rules(folder));
            loaded.map_err(|faults| faults.lines().next().unwrap_or_default().to_owned())
        };
        load(&self.0).map_err(|cause| {
            let appears = |&count: &usize| load(&self.0[..count]).is_err_and(|found| found == cause);
            match (0..self.0.len()).find(appears).unwrap_or(self.0.len()).checked_sub(1) {
                None => Fault::general(cause),
                Some(index) => {
                    let mut fault = self.0[index].1.clone();
                    fault.cause += &cause;
                    fault
                }
            }
        })
    }
}

/// JSON's escapes are TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn inline(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => quoted(text),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(value) => value.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => {
            format!("[{}]", items.iter().map(|item| inline(item.get_ref())).collect::<Vec<_>>().join(", "))
        }
        DeValue::Table(table) => {
            let entries = table
                .iter()
                .map(|(key, value)| format!("{} = {}", quoted(key.get_ref()), inline(value.get_ref())));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}
