//! Which of a letter's texts a player gets.

use std::collections::BTreeMap;

use matchlock_api::inbox::Text;

use crate::problem::{Problem, Result};
use crate::text;

const LONGEST_TAG: usize = 35;

/// A language's tag as it is compared: `pt_BR` is `pt-br`.
pub fn plain(tag: &str) -> String {
    tag.trim().to_ascii_lowercase().replace('_', "-")
}

pub fn check(tag: &str) -> Result {
    let is_part =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric());
    let refusal =
        || Problem::invalid(format!("`{}` is no language: write one as `en` or `pt-BR`", text::excerpt(tag)));
    (tag.len() <= LONGEST_TAG && plain(tag).split('-').all(is_part)).then_some(()).ok_or_else(refusal)
}

/// The wanted language, or that without its region, or the same in another region.
pub fn nearest<'a>(texts: &'a BTreeMap<String, Text>, wanted: &str) -> Option<&'a String> {
    let wanted = plain(wanted);
    let wanted: Vec<_> = wanted.split('-').take(LONGEST_TAG).collect();
    let likeness = |tag: &String| {
        let tag = plain(tag);
        let shared = tag.split('-').zip(&wanted).take_while(|(own, wanted)| own == *wanted).count();
        (shared, shared == tag.split('-').count())
    };
    texts.keys().rev().filter(|tag| likeness(tag).0 > 0).max_by_key(|tag| likeness(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_language_is_chosen() {
        let tags = ["en", "pt", "pt-BR", "es-MX", "zh-Hans", "zh-Hant"];
        let texts = tags.map(|tag| (tag.to_owned(), Text::default())).into();
        let cases =
            [("PT_br", "pt-BR"), ("pt-PT", "pt"), ("pt", "pt"), ("es", "es-MX"), ("zh-Hant-TW", "zh-Hant")];
        for (wanted, given) in cases {
            assert_eq!(nearest(&texts, wanted).unwrap(), given);
        }
        assert_eq!(["de", "", "e", "-"].map(|wanted| nearest(&texts, wanted)), [None; 4]);
    }

    #[test]
    fn a_tag_that_passes_the_check_finds_its_own_text() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let tag: String =
                (0..random.usize(..9)).filter_map(|_| random.choice(['e', 'N', '-', '_', 'é'])).collect();
            if check(&tag).is_ok() {
                let texts = [tag.clone(), "de".to_owned()].map(|tag| (tag, Text::default())).into();
                assert_eq!(nearest(&texts, &tag.to_uppercase()), Some(&tag));
            }
        }
    }
}
