//! Blocks of any kind, and conditions.

use serde_json::Value;

use super::{Compiler, Node};
use crate::kinds::{Kind, List};
use crate::model::{Condition, Guard};
use crate::{Blocks, Keys};

/// The most conditions in one `all` or `any`.
const MAX_TERMS: usize = 32;

/// What the key that names a block's kind says.
pub enum Named<'a, B: Blocks, T> {
    Kind(&'a Kind<B, T>),
    /// One of the names that the caller reads by itself.
    Special(&'static str),
}

impl<'a, B: Blocks> Compiler<'a, B> {
    /// Reads a table whose key `tag` names its kind. If that is unknown, so are its keys, and they are left alone.
    pub fn block<T, Read>(
        &mut self,
        node: &Node<'a>,
        tag: &'static str,
        (kinds, special): (&'a List<B, T>, &[&'static str]),
        read: impl FnOnce(&mut Keys<'_, 'a, B>, Named<'a, B, T>) -> Option<Read>,
    ) -> Option<Read> {
        let names = [&kinds.names()[..], special].concat();
        let Some(name) = node.get(tag) else {
            let example =
                format!("a table with the key `{tag}`, such as {{ {tag} = \"{}\" }}", names.first()?);
            return self.mismatch(node, &example);
        };
        let index = self.name(&name, "kind", &names)?;
        self.table(node, |keys| {
            keys.required(tag);
            read(keys, kinds.0.get(index).map_or(Named::Special(names[index]), Named::Kind))
        })
    }

    pub fn condition(&mut self, node: &Node<'a>) -> Option<Condition<B>> {
        let node = &self.resolve(node.clone()).filter(|node| self.count_copy(node))?;
        let kinds = &self.kinds.conditions;
        if node.value.is_string() {
            static NO_KEYS: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| serde_json::json!({}));
            let kind = &kinds.0[self.name(node, "condition", &kinds.names())?];
            return self.table(&Node { value: &NO_KEYS, ..node.clone() }, |keys| (kind.read)(keys));
        }
        match ["all", "any", "not"].into_iter().find(|key| node.get(key).is_some()) {
            Some(key) => self.table(node, |keys| {
                let inner = keys.required(key)?;
                keys.compiler.combination(key, &inner)
            }),
            None => self.block(node, "kind", (kinds, &[]), |keys, named| named.read(keys)),
        }
    }

    fn combination(&mut self, key: &str, inner: &Node<'a>) -> Option<Condition<B>> {
        if key == "not" {
            return Some(Condition::Not(Box::new(self.condition(inner)?)));
        }
        let terms = self.list(inner, MAX_TERMS).iter().filter_map(|term| self.condition(term)).collect();
        Some(if key == "all" { Condition::All(terms) } else { Condition::Any(terms) })
    }
}

impl<B: Blocks, T> Named<'_, B, T> {
    pub fn read(&self, keys: &mut Keys<B>) -> Option<T> {
        if let Self::Kind(kind) = self { (kind.read)(keys) } else { None }
    }
}

impl<B: Blocks> Keys<'_, '_, B> {
    pub(super) fn guard(&mut self) -> Guard<B> {
        Guard(self.optional("if").and_then(|node| self.compiler.condition(&node)))
    }
}

/// A condition in a few words.
pub fn phrase(condition: &Value) -> String {
    let joined = |terms: &[Value], word| terms.iter().map(phrase).collect::<Vec<_>>().join(word);
    match (condition.get("all").or(condition.get("any")).and_then(Value::as_array), condition.get("not")) {
        (Some(terms), _) => {
            format!("({})", joined(terms, if condition.get("all").is_some() { " and " } else { " or " }))
        }
        (_, Some(inner)) => format!("not {}", phrase(inner)),
        _ => words(condition, "kind", &[]),
    }
}

/// A block's kind and then its values, but for the `omitted` keys.
pub fn words(block: &Value, tag: &str, omitted: &[&str]) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let Some(table) = block.as_object() else { return plain(block) };
    let values = table.iter().filter(|(key, _)| *key != tag && !omitted.contains(&key.as_str()));
    table.get(tag).into_iter().chain(values.map(|(_, value)| value)).map(plain).collect::<Vec<_>>().join(" ")
}
