//! The WebSocket on which a player hears that something has changed.
//!
//! A push names what to fetch again, and holds none of it. So pushes can be merged, and a client that has been away for
//! any time gets each topic that changed, once.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const PATH: &str = "/v1/pushes";

/// The close code for a token that is wrong, expired or revoked.
pub const SIGNED_OUT: u16 = 4401;

/// The client's first message: JSON as text, or MessagePack as binary. Pushes come in the same format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Subscribe {
    pub token: String,
    /// The `sequence` of the last push that the client had. Without it, nothing earlier is sent.
    pub after: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Push {
    /// It rises with each change that concerns the player.
    pub sequence: i64,
    /// `account`, `profile`, `activity`, `history` or `storage`. `ready` follows those that were missed, and is
    /// repeated every 30 s. Pass over any other.
    pub topic: String,
}
