//! Who runs a match's rules.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Who runs the rules of a [`Mode`](crate::Mode).
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Authority {
    /// The server runs them, and sends each seat what it may see.
    #[default]
    Server,
    /// Every client runs them all. The server orders the inputs, and runs them once after the match.
    Lockstep,
    /// Clients move their units and vote on hits, and a server with no map keeps the score. The game must implement
    /// [`Quorum`](crate::Quorum).
    Quorum,
}

impl fmt::Display for Authority {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Server => "server",
            Self::Lockstep => "lockstep",
            Self::Quorum => "quorum",
        })
    }
}
