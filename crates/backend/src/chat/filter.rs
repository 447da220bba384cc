//! Finds the words that a game's content forbids, however they are capitalised, composed or padded with invisibles.

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::text;

/// For each word as it is folded, the ways in which it is listed.
pub struct Filter(BTreeMap<String, Vec<Wildcards>>);

/// Whether more letters may come before a word, and after it.
type Wildcards = [bool; 2];

/// One visible character of a text. A run of spaces is one.
struct Letter {
    original: char,
    folded: String,
}

/// With a star for each letter of a word that any game forbids.
pub fn mask(tx: &Tx, text: String) -> String {
    tx.context.catalog.live().iter().fold(text, |text, game| game.filter.mask(&text).unwrap_or(text))
}

/// `what` is as in "a name".
pub fn check_clean(tx: &Tx, what: &str, text: &str) -> Result {
    match tx.context.catalog.live().iter().any(|game| game.filter.mask(text).is_some()) {
        true => Err(Problem::invalid(format!("{what} may not hold that word")).code("filtered")),
        false => Ok(()),
    }
}

impl Filter {
    pub fn new(entries: &[String]) -> Self {
        let mut words = BTreeMap::<_, Vec<_>>::new();
        for entry in entries.iter().map(|entry| entry.trim()) {
            let word =
                spell(entry.trim_matches('*').trim()).0.into_iter().map(|letter| letter.folded).collect();
            words.entry(word).or_default().push([entry.starts_with('*'), entry.ends_with('*')]);
        }
        Self(words)
    }

    /// `None` if the text is clean.
    fn mask(&self, text: &str) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let (letters, places) = spell(text);
        let found: Vec<_> = (0..letters.len()).filter_map(|start| self.longest_at(&letters, start)).collect();
        let is_found = |place: usize| found.iter().any(|word| word.contains(&place));
        let star = |(letter, place): (char, usize)| match is_found(place) && !letter.is_whitespace() {
            true => '*',
            false => letter,
        };
        (!found.is_empty()).then(|| text.nfc().zip(places).map(star).collect())
    }

    fn longest_at(&self, letters: &[Letter], start: usize) -> Option<Range<usize>> {
        let is_edge = |&place: &usize| match (letters[..place].last(), letters.get(place)) {
            (Some(before), Some(after)) => !(before.joins() && after.joins()),
            _ => true,
        };
        let (mut word, mut found) = (String::new(), None);
        for end in start + 1..=letters.len() {
            word += &letters[end - 1].folded;
            let next = self.0.range::<str, _>((Included(&*word), Unbounded)).next();
            let Some((listed, ways)) = next.filter(|(listed, _)| listed.starts_with(&word)) else { break };
            let fits = |&[before, after]: &Wildcards| (before || is_edge(&start)) && (after || is_edge(&end));
            if *listed == word && ways.iter().any(fits) {
                found = Some((0..=start).rfind(is_edge)?..(end..).find(is_edge)?);
            }
        }
        found
    }
}

impl Letter {
    /// Whether it makes one word with its neighbours. In scripts that put no space after a word, any letter may end one.
    fn joins(&self) -> bool {
        let is_unspaced = matches!(
            self.original,
            '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'
                | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}'
        );
        !is_unspaced && (self.original.is_alphabetic() || is_combining_mark(self.original))
    }
}

/// A text's letters, and for each character of its composed form, the place of the letter that it belongs to.
fn spell(text: &str) -> (Vec<Letter>, Vec<usize>) {
    let (mut letters, mut places) = (Vec::<Letter>::new(), Vec::new());
    // Half-width kana carry their voicing mark as a character of its own, so the folded letters are left decomposed.
    for original in text.nfc() {
        let folded: String = match original.is_whitespace() {
            true if letters.last().is_some_and(|last| last.folded == " ") => String::new(),
            true => " ".to_owned(),
            false => text::fold(original.encode_utf8(&mut [0; 4])).nfd().collect(),
        };
        letters.extend((!folded.is_empty()).then_some(Letter { original, folded }));
        places.push(letters.len().wrapping_sub(1));
    }
    (letters, places)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filter() -> Filter {
        Filter::new(
            &["ass", "Darn*", "*heck*", "go away", "scheiße", "ano", "バカ", "дурак"].map(String::from),
        )
    }

    #[test]
    fn a_word_is_starred_however_it_is_written() {
        let cases = [
            ("you ASS!", "you ***!"),
            ("ａｓｓ_99", "***_99"),
            ("a\u{200b}ss", "****"),
            ("darned thing", "****** thing"),
            ("ohheckno", "********"),
            ("Go \n away now", "** \n **** now"),
            ("SCHEISSE", "********"),
            ("このバカやろう", "この**やろう"),
            ("ﾊﾞｶ", "***"),
            ("ты ДУРАК", "ты *****"),
        ];
        for (text, masked) in cases {
            assert_eq!(filter().mask(text).as_deref(), Some(masked));
        }
    }

    #[test]
    fn a_longer_word_or_one_with_an_accent_is_another() {
        for text in ["a classic assault", "undarned", "un año", "an\u{303}o", "anó", "ハカ", ""] {
            assert_eq!(filter().mask(text), None, "{text}");
        }
    }

    #[test]
    fn masking_any_text_only_turns_letters_into_stars_and_leaves_no_word() {
        let parts =
            ["ass", "darn", "heck", "go", "away", " ", " ", "é", "\u{301}", "\u{200d}", "バカ", "🦀", "ß"];
        let (mut random, filter, mut masked) = (fastrand::Rng::with_seed(1), filter(), 0);
        for _ in 0..2_000 {
            let text: String = (0..random.usize(..10)).filter_map(|_| random.choice(parts)).collect();
            let Some(result) = filter.mask(&text) else { continue };
            assert_eq!(result.chars().count(), text.nfc().count());
            assert!(result.chars().zip(text.nfc()).all(|(new, old)| new == old || new == '*'));
            assert_eq!(filter.mask(&result), None, "{text}");
            masked += 1;
        }
        assert!(masked > 500);
    }
}
