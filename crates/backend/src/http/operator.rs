//! The tokens that an operator sets: the admin's, and that of outside hosts.

use std::fmt;
use std::str::FromStr;

use crate::problem::Problem;

/// Kept as a hash, which is compared in constant time.
#[derive(Clone, PartialEq, Eq)]
pub struct OperatorToken(blake3::Hash);

/// A token that no header could carry.
#[derive(Debug, PartialEq, Eq)]
pub struct InvalidToken;

impl fmt::Display for InvalidToken {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a token must be from 1 to 256 ASCII characters, with no spaces")
    }
}

impl FromStr for OperatorToken {
    type Err = InvalidToken;

    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        let token = text.trim_start_matches('\u{feff}').trim().as_bytes();
        let is_sound = (1..=256).contains(&token.len()) && token.iter().all(u8::is_ascii_graphic);
        is_sound.then(|| Self(blake3::hash(token))).ok_or(InvalidToken)
    }
}

impl OperatorToken {
    pub(crate) fn is(&self, token: Option<&str>) -> bool {
        token.is_some_and(|token| blake3::hash(token.as_bytes()) == self.0)
    }

    /// `role` is as in "admin".
    pub(crate) fn check(&self, role: &str, token: Option<&str>) -> Result<(), Problem> {
        let detail = match token {
            _ if self.is(token) => return Ok(()),
            Some(_) => format!("that is not the {role} token"),
            None => format!("send the {role} token as `Authorization: Bearer TOKEN`"),
        };
        Err(Problem::unauthorized(detail))
    }
}
