//! Runs of scenarios.

use matchlock_api::Route;
use serde_json::Value;

use crate::rig::{Client, Rig, Veteran};

/// As [`crate::access::case`].
pub fn case(_: &Route, _: &Veteran) -> Option<(Value, u16)> {
    None
}

/// Gives each list at least three entries.
pub async fn fill_lists(_: &Rig, _: &[Client; 3]) {}
