//! Clients' errors and logs.

use matchlock_api::Route;
use serde_json::Value;

use crate::rig::{Client, Rig, Veteran};

/// As [`crate::access::case`].
pub fn case(_: &Route, _: &Veteran) -> Option<(Value, u16)> {
    None
}

/// Gives each list at least three entries.
pub async fn fill_lists(_: &Rig, _: &[Client; 3]) {}

/// Gives a player a row in each table that can hold one.
pub async fn leave_records(_: &Rig, _: &Client) {}
