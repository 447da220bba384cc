//! What can go wrong on the way to a seat, by what the app does about it.

use matchlock_protocol::CloseReason;

use crate::Disconnect;

pub enum Setback {
    /// Worth another try.
    Passing(String),
    /// The seat is lost, or another copy of the app has it.
    Final(String),
    /// The match has ended.
    Over,
}

impl Setback {
    pub fn cause(self) -> String {
        match self {
            Self::Passing(cause) | Self::Final(cause) => cause,
            Self::Over => CloseReason::MatchOver.to_string(),
        }
    }
}

impl From<&Disconnect> for Setback {
    fn from(why: &Disconnect) -> Self {
        match why {
            Disconnect::Broken(_)
            | Disconnect::Closed(CloseReason::TimedOut | CloseReason::Backlogged | CloseReason::Ticket) => {
                Self::Passing(why.to_string())
            }
            Disconnect::Closed(CloseReason::MatchOver) => Self::Over,
            Disconnect::Closed(_) | Disconnect::Halted(_) => Self::Final(why.to_string()),
        }
    }
}
