//! Flags: what `services/flags.toml` says, and the operator's kill switch.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// OpenFeature's remote evaluation protocol.
pub const OFREP: &str = "/ofrep/v1/evaluate/flags";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FlagDefinition")]
pub struct Flag {
    #[serde(default)]
    pub description: String,
    /// For those whom no rule fits. Every other value must have its type.
    pub value: Value,
    /// While the flag is killed: by default `false` for a boolean, and else `value`.
    #[serde(default)]
    pub off: Option<Value>,
    /// The first that fits decides.
    #[serde(default)]
    pub rules: Vec<Rule>,
}

/// It fits those who meet all the conditions that it has.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "FlagRule")]
pub struct Rule {
    pub min_version: Option<u32>,
    pub max_version: Option<u32>,
    pub platforms: Option<Vec<String>>,
    pub regions: Option<Vec<String>>,
    /// The ids of the league's tiers.
    pub leagues: Option<Vec<String>>,
    pub players: Option<Vec<String>>,
    /// Of players. A larger share holds all of a smaller.
    pub percent: Option<f64>,
    /// It has either this or `variants`.
    pub value: Option<Value>,
    pub variants: BTreeMap<String, Variant>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Variant {
    pub value: Value,
    /// Its share of the experiment, against the others'.
    #[serde(default = "crate::services::one")]
    pub weight: u32,
}

/// A game's flags, for the newest version.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListFlags {}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Flags {
    /// The one that has them.
    pub release: String,
    pub flags: BTreeMap<String, Flag>,
    pub killed: Vec<String>,
}

/// Gives everyone a flag's `off` value at once, whatever is published later.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct KillFlag {
    pub key: String,
}

/// Has a killed flag follow its rules again.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ReviveFlag {
    pub key: String,
}

/// What a `killed` push holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Killed {
    pub game: String,
    pub key: String,
    pub value: Value,
}
