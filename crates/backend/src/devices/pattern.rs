//! A name is its words and numbers, whatever parts them. A pattern is some of those in a row.

use std::ops::RangeInclusive;

/// Of a name. The rest is passed over.
const LONGEST: usize = 256;

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Word(String),
    /// In a name, its ends are the same.
    Numbers(RangeInclusive<u64>),
}

pub struct Pattern(Vec<Token>);

pub fn tokens(name: &str) -> Vec<Token> {
    let name: String = name.chars().take(LONGEST).collect();
    let letters: Vec<_> = name.to_lowercase().replace("(tm)", " ").replace("(r)", " ").chars().collect();
    let class = |letter: &char| (letter.is_ascii_digit(), letter.is_alphabetic());
    let runs = letters
        .chunk_by(|one, next| class(one) == class(next))
        .filter(|run| class(&run[0]) != (false, false));
    runs.map(String::from_iter)
        .map(|run| run.parse().map_or(Token::Word(run), |number| Token::Numbers(number..=number)))
        .collect()
}

impl Pattern {
    /// `500..599`, `500..` and `..599` are ranges. It is `None` for a text with no word, or a range that is none.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut pattern, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once("..") {
            let words = before.trim_end_matches(|letter: char| letter.is_ascii_digit());
            rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let [least, most] =
                [&before[words.len()..], &after[..after.len() - rest.len()]].map(|it| it.parse().ok());
            let range = least.or(most).map(|_| least.unwrap_or(0)..=most.unwrap_or(u64::MAX));
            pattern.extend(tokens(words));
            pattern.push(Token::Numbers(range.filter(|range| !range.is_empty())?));
        }
        pattern.extend(tokens(rest));
        pattern.iter().any(|token| matches!(token, Token::Word(_))).then_some(Self(pattern))
    }

    pub fn is_in(&self, name: &[Token]) -> bool {
        let fits = |pair: (&Token, &Token)| match pair {
            (Token::Numbers(range), Token::Numbers(number)) => range.contains(number.start()),
            (wanted, found) => wanted == found,
        };
        name.windows(self.0.len()).any(|row| self.0.iter().zip(row).all(fits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_fits_whole_words_and_numbers() {
        let fits = |pattern, name| Pattern::parse(pattern).unwrap().is_in(&tokens(name));
        assert!(
            fits("adreno 506", "Adreno (TM) 506")
                && fits("Adreno™ 500..599", "ANGLE (Qualcomm, Adreno(TM) 540)")
        );
        assert!(
            fits("Mali-G52", "Mali-G52 MC2")
                && fits("iPhone10", "iPhone10,3")
                && fits("iPad7,11..", "iPad7,12")
        );
        assert!(!fits("Mali-G52", "Mali-G520") && !fits("iPhone1,1", "iPhone11,1") && !fits("Arc", "Arcade"));
        assert!(["", "506", "Adreno ..", "Adreno 9..1"].iter().all(|text| Pattern::parse(text).is_none()));
    }

    #[test]
    fn any_name_without_a_range_fits_itself_in_any_case() {
        let (parts, mut random) = (
            ["Mali", "é", "(TM)", "-", ".", " ", "7", "99999999999999999999", "🦀"],
            fastrand::Rng::with_seed(1),
        );
        for _ in 0..5_000 {
            let name: String = (0..random.usize(..8)).filter_map(|_| random.choice(parts)).collect();
            let pattern = Pattern::parse(&name).filter(|_| !name.contains(".."));
            assert!(
                pattern.is_none_or(|it| it.is_in(&tokens(&format!("ANGLE ({})", name.to_uppercase())))),
                "{name}"
            );
        }
    }
}
