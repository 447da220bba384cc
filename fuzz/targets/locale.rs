//! A game's `locales/`: gettext files with their plural rules, JSON and CSV, and an operator's search and corrections.
//!
//! Each piece is a file, and its tag picks its name.

#![no_main]

use std::collections::BTreeMap;
use std::hint::black_box;

use libfuzzer_sys::fuzz_target;
use matchlock_api::editing::{Correction, FindTexts};
use matchlock_content::{ContentError, Files, borrow};
use matchlock_fuzz::pieces;
use matchlock_fuzz::seeds::{sow, texts};
use matchlock_release::Folder;
use matchlock_release::locale::{self, Locales};

const NAMES: [&str; 6] = [
    "locales/ar.po",
    "locales/game.pot",
    "locales/en.json",
    "locales/es.csv",
    "locales/es-MX.po",
    "locales/default.txt",
];

/// Of a game's file, after its header. A short input is quicker to run and to change.
const ENTRIES_A_SEED: usize = 8;

fuzz_target!(init: sow("locale", seeds()), |input: &[u8]| {
    if let Err(error) = run(input) {
        black_box(error.to_string());
    }
});

fn run(input: &[u8]) -> Result<(), ContentError> {
    let named = pieces::split(input).map(|(tag, bytes)| (*pieces::pick(&NAMES, tag), bytes));
    let files = Vec::from_iter(BTreeMap::from_iter(named));
    let loaded = locale::load(Folder::Embedded(&files))?;

    let sources = locale::sources(Folder::Embedded(&files)).expect("files that load can be kept");
    let kept = load(&sources).expect("files that were kept load again");
    assert_eq!(kept.languages, loaded.languages, "keeping the files has changed their texts");

    for texts in &loaded.languages {
        let language = texts.language.clone();
        let search = FindTexts { language: Some(language.clone()), ..FindTexts::default() };
        let found = locale::find("", &sources, &search).expect("files that load can be searched");
        let (Some(entry), Some(translation)) = (found.texts.last(), texts.texts.values().next()) else {
            continue;
        };
        let correction = Correction { language, key: entry.key.clone(), translation: translation.clone() };
        if let Ok(changed) = locale::correct(&sources, &[correction]) {
            let corrected = BTreeMap::from_iter(sources.iter().cloned().chain(changed));
            load(&corrected.into_iter().collect()).expect("files that were corrected load again");
        }
    }
    Ok(())
}

fn load(files: &Files) -> Result<Locales, ContentError> {
    locale::load(Folder::Embedded(&borrow(files)))
}

fn seeds() -> Vec<Vec<u8>> {
    let terms = r#"[{ "term": "shop.buy", "context": "shop", "fuzzy": 0, "definition": "Buy {item}" },
        { "term": "%d coin", "term_plural": "%d coins", "definition": { "one": "a coin", "other": "%d coins" } }]"#;
    let keys = r#"{ "shop": { "buy": "Buy %1$s", "coins": { "one": "a coin", "other": "{count} coins" } } }"#;
    let export = "\"shop.buy\",\"Compra \"\"{item}\"\"\",\"shop\",\"\",\"\"\nPlay,Jugar\\n,,,\n";
    let sheet = "sep=;\nTerm; Translation; Context\nPlay; Jugar; menu\n";
    let mut seeds = vec![
        pieces::join([(2, terms), (3, export), (5, "es")]),
        pieces::join([(2, keys)]),
        pieces::join([(3, sheet)]),
    ];
    for file in ["mechs", "brawl"].into_iter().flat_map(|game| texts(game, "locales")) {
        let paragraphs: Vec<_> = file.split_inclusive("\n\n").collect();
        for entries in paragraphs[1..].chunks(ENTRIES_A_SEED) {
            let part = paragraphs[0].to_owned() + &entries.concat();
            seeds.push(pieces::join([(0, &part)]));
            if part.contains("msgid_plural") {
                seeds.push(pieces::join([(1, &part), (4, &part)]));
            }
        }
    }
    seeds.iter().for_each(|seed| run(seed).expect("a seed is accepted"));
    seeds
}
