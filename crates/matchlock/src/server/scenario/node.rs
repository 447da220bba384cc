//! A value of a scenario's file, which knows its place.

use std::fmt::Display;

use matchlock_content::{Fault, Source};
use matchlock_core::{advice, shorten};
use toml::de::DeValue;

use crate::server::values::Parsed;

pub type Read<T> = Result<T, Fault>;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source,
    offset: usize,
    /// An item of a list has that of the list.
    pub key: &'a str,
    pub value: &'a DeValue<'a>,
}

impl<'a> Node<'a> {
    pub fn root(source: &'a Source, value: &'a DeValue<'a>) -> Self {
        Self { source, offset: 0, key: "", value }
    }

    pub fn fault(self, cause: impl Display) -> Fault {
        match self.key {
            "" => self.source.fault(self.offset, cause),
            key => self.source.fault(self.offset, format_args!("`{}`: {cause}", shorten(key))),
        }
    }

    pub fn line(self) -> Option<u32> {
        self.source.fault(self.offset, "").position.map(|(line, _)| line as u32)
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().ok()?.into_iter().find(|entry| entry.key == key)
    }

    /// `what` is as in "how long it lasts".
    pub fn require(self, key: &str, what: &str) -> Read<Self> {
        self.get(key).ok_or_else(|| self.fault(format_args!("add `{key}`, {what}")))
    }

    /// Reads an entry that may be left out.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Self) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Those of a table, in the file's order.
    pub fn entries(self) -> Read<Vec<Self>> {
        let DeValue::Table(table) = self.value else { return Err(self.fault("give a table")) };
        let entries = table.iter().map(|(key, value)| Self {
            offset: key.span().start,
            key: key.get_ref(),
            value: value.get_ref(),
            ..self
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.offset);
        Ok(entries)
    }

    /// Refuses all but a table that has only these keys.
    pub fn only(self, keys: &[&str]) -> Read<Self> {
        match self.entries()?.into_iter().find(|entry| !keys.contains(&entry.key)) {
            Some(entry) => {
                Err(entry.fault(format_args!("there is no such key here: {}", advice(entry.key, keys))))
            }
            None => Ok(self),
        }
    }

    /// The entry of a table that has exactly one of these keys.
    pub fn one_of(self, keys: &[&str]) -> Read<Self> {
        match self.entries()?.into_iter().filter(|entry| keys.contains(&entry.key)).collect::<Vec<_>>()[..] {
            [entry] => Ok(entry),
            _ => Err(self.fault(format_args!("give exactly one of `{}`", keys.join("`, `")))),
        }
    }

    pub fn items(self, most: usize) -> Read<Vec<Self>> {
        match self.value {
            DeValue::Array(items) if items.len() <= most => Ok(items
                .iter()
                .map(|item| Self { offset: item.span().start, value: item.get_ref(), ..self })
                .collect()),
            _ => Err(self.fault(format_args!("give a list of at most {most}"))),
        }
    }

    pub fn text(self) -> Read<&'a str> {
        self.value.as_str().ok_or_else(|| self.fault("give text in quotes"))
    }

    pub fn switch(self) -> Read<bool> {
        self.value.as_bool().ok_or_else(|| self.fault("give true or false"))
    }

    /// The index of its text among `names`.
    pub fn choice(self, names: &[&str]) -> Read<usize> {
        let text = self.text()?;
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            self.fault(format_args!("there is no `{}`: {}", shorten(text), advice(text, names)))
        })
    }

    /// Reads a number or text as a flag's value is read.
    pub fn parsed<T>(self, parse: impl FnOnce(&str) -> Parsed<T>) -> Read<T> {
        let text = match self.value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .unwrap_or_default(),
            DeValue::Float(number) => number.as_str().to_owned(),
            _ => String::new(),
        };
        parse(&text).map_err(|advice| self.fault(advice))
    }

    pub fn whole(self, least: u64, most: u64) -> Read<u64> {
        self.parsed(|text| {
            let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("give a whole number from {least} to {most}"))
        })
    }
}
