//! A value that knows where it is.

use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Node<'a> {
    pub value: &'a Value,
    /// Such as `leap.states.ready.exits[0]`, where `leap` is the file.
    pub path: String,
    /// The call whose parameters a `"$name"` in it means, by its place among the calls under way.
    pub scope: Option<usize>,
}

impl<'a> Node<'a> {
    pub fn file(name: &str, value: &'a Value) -> Self {
        Self { value, path: name.to_owned(), scope: None }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(Self { value: self.value.get(key)?, path: format!("{}.{key}", self.path), ..*self })
    }

    /// Of a table, in the order of their keys on every machine.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> {
        let mut keys: Vec<_> = self.value.as_object().into_iter().flat_map(|table| table.keys()).collect();
        keys.sort_unstable();
        keys.into_iter().filter_map(|key| Some((key.as_str(), self.get(key)?)))
    }

    pub fn items(&self) -> impl Iterator<Item = Self> {
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items.map(|(index, value)| Self { value, path: format!("{}[{index}]", self.path), ..*self })
    }

    /// As a message shows it.
    pub fn shown(&self) -> String {
        match self.value {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a table".to_owned(),
            Value::String(text) => format!("\"{}\"", text.chars().take(60).collect::<String>()),
            plain => plain.to_string(),
        }
    }
}
