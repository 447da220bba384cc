//! What a file says, whatever its format.

use std::collections::BTreeMap;
use std::fmt::Display;

use matchlock_api::releases::Translation;
use matchlock_content::{Fault, MAX_FILE_BYTES, Source};

use super::plural::Rule;
use super::{csv, json, po};
use crate::folder::File;

/// What gettext puts between a context and its text.
pub const SEPARATOR: char = '\u{4}';

const MAX_ENTRIES: usize = 50_000;

pub struct Catalog {
    pub source: Source,
    /// By key.
    pub entries: BTreeMap<String, Entry>,
    /// Only a gettext file has one.
    pub rule: Option<Rule>,
    /// As its header has it.
    pub language: Option<String>,
}

pub struct Entry {
    /// Where it starts in the source.
    pub offset: usize,
    pub context: Option<String>,
    /// The source text, or a term.
    pub id: String,
    pub plural_id: Option<String>,
    /// `None` if it is untranslated.
    pub translation: Option<Translation>,
    pub is_fuzzy: bool,
}

impl Catalog {
    pub fn read(file: &File) -> Result<Self, Fault> {
        Self::parse(&file.place.to_string_lossy(), &file.read(MAX_FILE_BYTES)?)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        match name.to_lowercase().rsplit_once('.') {
            Some((_, "po" | "pot")) => po::read(name, bytes),
            Some((_, "json")) => json::read(Source::decode(name, bytes)?),
            Some((_, "csv")) => csv::read(Source::decode(name, bytes)?),
            _ => Err(Fault::in_file(name, "its name must end in .po, .pot, .json or .csv")),
        }
    }

    pub fn new(source: Source, listed: Vec<Entry>) -> Result<Self, Fault> {
        if source.text.trim().is_empty() {
            return Err(source.fault(0, "the file is empty: export it again, or remove it"));
        }
        if let Some(entry) = listed.get(MAX_ENTRIES) {
            return Err(source.fault(entry.offset, format_args!("there are more than {MAX_ENTRIES} texts")));
        }
        let mut entries = BTreeMap::new();
        for entry in listed {
            let (key, offset) = (entry.key(), entry.offset);
            if key.matches(SEPARATOR).count() > 1 {
                return Err(source.fault(offset, "only U+0004 sets off a context, and this has two"));
            }
            if let Some(first) = entries.insert(key.clone(), entry) {
                let line = source.text[..first.offset].matches('\n').count() + 1;
                return Err(source.fault(offset, format_args!("{} is on line {line} too", quoted(&key))));
            }
        }
        Ok(Self { source, entries, rule: None, language: None })
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::in_file(&self.source.name, cause)
    }
}

impl Entry {
    pub fn new(offset: usize, context: Option<String>, id: String, translation: Option<Translation>) -> Self {
        Self { offset, context, id, plural_id: None, translation, is_fuzzy: false }
    }

    pub fn key(&self) -> String {
        match &self.context {
            Some(context) => format!("{context}{SEPARATOR}{}", self.id),
            None => self.id.clone(),
        }
    }

    /// Whether its id names a text, as `shop.price`, `shopPrice` and `PRICE` do, and is not one.
    pub fn is_term(&self) -> bool {
        let word = self.id.trim_end_matches(['.', ':']);
        let is_plain_word =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        !is_plain_word && word.chars().all(|letter| letter.is_alphanumeric() || "._-:/#".contains(letter))
    }

    /// Whether a client that lacks a translation can show its id as English.
    pub fn is_english(&self) -> bool {
        !self.is_term() || !self.id.trim_end_matches('.').contains(['.', '_'])
    }
}

pub fn forms(translation: &Translation) -> Vec<&str> {
    match translation {
        Translation::Plain(text) => vec![text],
        Translation::Forms(forms) => forms.iter().map(String::as_str).collect(),
        Translation::Categories(forms) => forms.values().map(String::as_str).collect(),
    }
}

pub fn unless_empty(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

/// A key as a message shows it.
pub fn quoted(key: &str) -> String {
    let short = |text: &str| match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    };
    match key.split_once(SEPARATOR) {
        Some((context, id)) => format!("{} in the context {}", short(id), short(context)),
        None => short(key),
    }
}
