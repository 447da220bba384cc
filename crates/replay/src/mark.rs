//! Moments of note, which are read without decoding any state.

use matchlock_core::{Flag, Highlight, Seat, Tick};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    pub tick: Tick,
    #[serde(flatten)]
    pub kind: MarkKind,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarkKind {
    /// The game's own.
    Highlight(Highlight),
    /// A player's, whose note is their own text.
    Bookmark { seat: Seat, note: String },
    /// The server's evidence against a seat.
    Flag { seat: Seat, evidence: String },
    /// A person took the seat. The id is never a name.
    Joined { seat: Seat, player: String },
    /// One that a later version of Matchlock wrote.
    #[serde(other)]
    Unknown,
}

impl From<&Flag> for Mark {
    fn from(flag: &Flag) -> Self {
        Self::new(flag.tick, MarkKind::Flag { seat: flag.seat, evidence: flag.evidence.clone() })
    }
}

impl Mark {
    #[doc(hidden)]
    pub fn new(tick: Tick, kind: MarkKind) -> Self {
        Self { tick, kind }
    }
}
