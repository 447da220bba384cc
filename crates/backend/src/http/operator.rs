//! The tokens that an operator sets: the admin's, and that of outside hosts.

use std::fmt;
use std::str::FromStr;

use crate::problem::Problem;

const MOST_TOKENS: usize = 4;

/// One token, or a few with commas between them, so that one can replace another in rolling restarts. They are kept as
/// hashes, which are compared in constant time.
#[derive(Clone, PartialEq, Eq)]
pub struct OperatorToken(Vec<blake3::Hash>);

/// A token that no header could carry.
#[derive(Debug, PartialEq, Eq)]
pub struct InvalidToken;

impl fmt::Display for InvalidToken {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "a token must be from 1 to 256 ASCII characters, with no spaces; \
             give {MOST_TOKENS} at most, with commas between them"
        )
    }
}

impl FromStr for OperatorToken {
    type Err = InvalidToken;

    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        let hash = |token: &str| {
            let is_sound = (1..=256).contains(&token.len()) && token.bytes().all(|it| it.is_ascii_graphic());
            is_sound.then(|| blake3::hash(token.as_bytes()))
        };
        let hashes: Option<Vec<_>> = Self::split(text).map(hash).collect();
        hashes.filter(|all| (1..=MOST_TOKENS).contains(&all.len())).map(Self).ok_or(InvalidToken)
    }
}

impl OperatorToken {
    /// The tokens in a variable's or a file's text. A client sends the first.
    pub fn split(text: &str) -> impl Iterator<Item = &str> {
        text.trim_start_matches('\u{feff}').split(',').map(str::trim).filter(|token| !token.is_empty())
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|hash| other.0.contains(hash))
    }

    pub(crate) fn is(&self, token: Option<&str>) -> bool {
        token.is_some_and(|token| self.0.contains(&blake3::hash(token.as_bytes())))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_a_few_tokens_is_good_and_nothing_else() {
        let tokens: OperatorToken = "\u{feff}new, old,\r\n".parse().unwrap();
        let shown = ["new", "old", "new, old", "new,old", ""];
        assert_eq!(shown.map(|token| tokens.is(Some(token))), [true, true, false, false, false]);
        assert!(
            tokens.overlaps(&"other,old".parse().unwrap()) && !tokens.overlaps(&"other".parse().unwrap())
        );
        for wrong in ["", " , ", "a,b c", "a,b,c,d,e"] {
            assert!(wrong.parse::<OperatorToken>().is_err(), "{wrong}");
        }
    }
}
