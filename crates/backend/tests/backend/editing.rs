//! Changes to a release, made through the admin routes.

use matchlock_api::Route;
use serde_json::Value;

use crate::rig::Veteran;

/// As [`crate::access::case`].
pub fn case(_: &Route, _: &Veteran) -> Option<(Value, u16)> {
    None
}
