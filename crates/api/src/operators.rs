//! Who may use the admin routes, and what they have done.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OperatorRole")]
pub enum Role {
    /// Reads, and changes nothing.
    #[default]
    Viewer,
    /// Also looks after players.
    Support,
    /// Also changes the game's content and flags.
    Designer,
    /// May do anything.
    Admin,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Viewer, Self::Support, Self::Designer, Self::Admin];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Viewer => "viewer",
            Self::Support => "support",
            Self::Designer => "designer",
            Self::Admin => "admin",
        }
    }
}
