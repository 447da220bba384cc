//! A release's sources, and changes to them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::releases::{Change, Channel, Translation};
use crate::services::Devices;

/// The files that a release was made from, without its packs.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetSources {
    /// By default that which clients of the server's own version have.
    pub release: Option<String>,
    /// Only those whose paths begin so, such as `abilities/`.
    pub prefix: Option<String>,
    /// Only those that were edited since the content was last published from a folder.
    pub edited: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sources {
    pub release: String,
    pub files: Vec<SourceFile>,
    /// The paths of those that edits have removed.
    pub removed: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SourceFile {
    /// In the content's folder, in lower case.
    pub path: String,
    /// Its bytes are at `/v1/files/HASH`.
    pub hash: String,
    /// Absent if it is not UTF-8, and once the reply has 16 MiB.
    pub text: Option<String>,
}

/// Changes to a release's sources. Its files are replaced first, then its values are set, and then its texts.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// The release that it was made from. It is refused as `release_changed` unless the channel still has that one.
    pub base: String,
    /// By default that of the game or the test realm that is named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<Channel>,
    /// Whole files, by path. `null` removes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<BTreeMap<String, Option<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<Setting>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texts: Option<Vec<Correction>>,
}

/// Sets a key of a TOML file, and keeps the comments and the layout of all that stays the same.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    /// Such as `services/flags.toml`. It is made if there is none.
    pub file: String,
    /// From the top of the file, such as `["new_shop", "rules"]`.
    pub keys: Vec<String>,
    /// `null` removes the key.
    pub value: Value,
}

/// Writes a translation into its language's file.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    pub language: String,
    /// The source text or term. One with a context is that, U+0004 and the source text.
    pub key: String,
    pub translation: Translation,
}

/// Tells what is wrong with an edit, or else what it would change. It stores nothing.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckEdit {
    pub edit: Edit,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CheckedEdit {
    /// The first 100. With any, the rest is empty.
    pub faults: Vec<SourceFault>,
    /// The first 1,000, out of `change_count`.
    pub changes: Vec<Change>,
    pub change_count: u32,
    /// Those that differ from the base's, as they would be.
    pub files: Vec<SourceFile>,
    pub removed: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SourceFault {
    pub file: Option<String>,
    /// Counted from 1. In a sheet they are a cell's.
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub cause: String,
}

/// Publishes the base with an edit as a new release, for the versions that have the base.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PublishEdit {
    pub edit: Edit,
    /// One line of up to 200 characters.
    pub note: Option<String>,
}

/// What differs between two of a game's releases.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct CompareReleases {
    pub from: String,
    pub to: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ReleaseDifferences {
    /// The first 1,000, out of `change_count`.
    pub changes: Vec<Change>,
    pub change_count: u32,
}

/// The game's own rules for devices.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetDeviceRules {}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct DeviceRules {
    pub release: String,
    pub devices: Devices,
}

/// The texts that a language has or should have, in the order of their keys.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct FindTexts {
    /// By default the first that has a file.
    pub language: Option<String>,
    /// A part of the key, the source or the translation, in any letter case. Up to 200 characters.
    pub search: Option<String>,
    /// Only those that its players see in another language.
    pub missing: Option<bool>,
    /// How many to pass over.
    pub skip: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FoundTexts {
    pub release: String,
    pub language: String,
    pub languages: Vec<LanguageProgress>,
    /// For each plural form of a gettext file, its first few counts. Other files go by Unicode's categories.
    pub plural_counts: Option<Vec<Vec<u32>>>,
    /// Up to 50, out of `count`.
    pub texts: Vec<TextEntry>,
    pub count: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LanguageProgress {
    pub language: String,
    pub missing: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TextEntry {
    pub key: String,
    /// The source text, and its plural if it has one. A term's is its text in the default language.
    pub source: Vec<String>,
    pub is_plural: bool,
    /// As the file has it, even if it does not reach players.
    pub translation: Option<Translation>,
    pub is_missing: bool,
    /// Why the file's translation does not reach players.
    pub flaw: Option<String>,
}
