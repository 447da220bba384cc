//! The token that opens the operator's routes.

use std::fmt;
use std::str::FromStr;

use crate::problem::Problem;

/// Kept as a hash, which is compared in constant time.
#[derive(Clone)]
pub struct AdminToken(blake3::Hash);

/// A token that no header could carry.
#[derive(Debug, PartialEq, Eq)]
pub struct InvalidToken;

impl fmt::Display for InvalidToken {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an admin token must be from 1 to 256 ASCII characters, with no spaces")
    }
}

impl FromStr for AdminToken {
    type Err = InvalidToken;

    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        let token = text.trim_start_matches('\u{feff}').trim().as_bytes();
        let is_sound = (1..=256).contains(&token.len()) && token.iter().all(u8::is_ascii_graphic);
        is_sound.then(|| Self(blake3::hash(token))).ok_or(InvalidToken)
    }
}

impl AdminToken {
    pub(crate) fn check(&self, token: Option<&str>) -> Result<(), Problem> {
        let detail = match token {
            Some(token) if blake3::hash(token.as_bytes()) == self.0 => return Ok(()),
            Some(_) => "that is not the admin token",
            None => "send the admin token as `Authorization: Bearer TOKEN`",
        };
        Err(Problem::unauthorized(detail))
    }
}
