//! The keys that sign passes. No route shows a secret.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Lists the key that signs, and those that a running match may still need.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ListKeys {}

/// Signs with a new key from now on. The old one stays good for the matches that have begun, so nobody loses a seat.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RotateKey {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SigningKeys {
    /// Newest first.
    pub keys: Vec<SigningKey>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SigningKey {
    pub id: String,
    /// In seconds since the Unix epoch.
    pub created_at: i64,
    /// Null for the one that signs.
    pub retired_at: Option<i64>,
}
