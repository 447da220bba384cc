//! What a new game is called. One name serves for its package, its binary and its routes.

use crate::server::failure::{Failure, Result};

const MAX_LENGTH: usize = 32;

/// Rust's keywords and own crates, the folders that Cargo keeps beside a binary, and what the game depends on.
const TAKEN: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield alloc core proc-macro std test \
    build deps examples incremental serde";

pub struct Name(String);

impl Name {
    /// `Space_Tag` and `Space Tag` give `space-tag`.
    pub fn new(text: &str) -> Result<Self> {
        let words: Vec<_> = text.split([' ', '_', '-', '.']).filter(|word| !word.is_empty()).collect();
        let name = words.join("-").to_ascii_lowercase();
        let fault = if !name.starts_with(|first: char| first.is_ascii_lowercase()) {
            "it must begin with a letter from a to z".to_owned()
        } else if !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-') {
            "it may hold only a to z, digits and hyphens".to_owned()
        } else if name.len() > MAX_LENGTH {
            format!("it is over {MAX_LENGTH} letters long")
        } else if TAKEN.split(' ').any(|taken| taken == name) || name.split('-').next() == Some("matchlock") {
            "Rust or Matchlock uses that word".to_owned()
        } else {
            return Ok(Self(name));
        };
        let text = matchlock_core::shorten(text);
        Err(Failure::refused(format!(
            "`{}` cannot name a game: {fault}. Give another with --name",
            text.escape_debug()
        )))
    }

    /// The template's own name, in each of its forms, and what takes its place.
    pub fn replacements(&self) -> [(&'static str, String); 3] {
        let capitalised = self.0.split('-').map(|word| word[..1].to_ascii_uppercase() + &word[1..]);
        [
            ("my-game", self.0.clone()),
            ("my_game", self.0.replace('-', "_")),
            ("My Game", capitalised.collect::<Vec<_>>().join(" ")),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_refused_or_gives_a_name_that_is_taken_as_it_is() {
        let (mut random, letters) = (fastrand::Rng::with_seed(1), Vec::from_iter("aZfn9 _-.é\"/\n".chars()));
        let mut accepted = 0;
        for _ in 0..5000 {
            let text: String = (0..random.usize(..6)).filter_map(|_| random.choice(&letters)).collect();
            let Ok(name) = Name::new(&text) else { continue };
            let [_, (_, identifier), _] = name.replacements();
            assert!(
                identifier != "fn" && identifier.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '_'))
            );
            assert_eq!(Name::new(&name.0).unwrap().0, name.0);
            accepted += 1;
        }
        assert!(accepted > 100);
    }
}
