use serde_json::json;

use crate::harness::*;

const TERMS: &str = r#"[
  { "term": "Price", "definition": "Precio", "context": "", "term_plural": "", "reference": "\/shop", "fuzzy": 0 },
  { "term": "Prize", "definition": "Precio", "fuzzy": 1 },
  { "term": "Leave", "definition": null },
  { "term": "Title", "definition": "Título", "context": "\"shop\".\"cart\"" },
  { "term": "One win", "term_plural": "{count} wins", "definition": { "one": "Una", "many": "", "other": "{count}" } },
  { "term": "One loss", "term_plural": "{count} losses", "definition": { "one": "", "other": "" } }
]"#;

const KEYS: &str = r#"{
  "Price": "Precio",
  "Leave": "",
  "shop": { "cart": { "Title": "Título" } },
  "One win": { "one": "Una", "other": "{count}" }
}"#;

#[test]
fn both_kinds_of_export_give_the_same() {
    let expected = json!({
        "Price": "Precio",
        "shop.cart\u{4}Title": "Título",
        "One win": { "one": "Una", "other": "{count}" },
    });
    assert_eq!(texts("es.json", TERMS), expected);
    assert_eq!(texts("es.json", KEYS), expected);
}

#[test]
fn plural_without_other_is_left_out() {
    let locales = locales(&[("es.json", r#"[{ "term": "Win", "definition": { "one": "Una" } }]"#)]).unwrap();
    assert_eq!(locales.warnings[0], "locales/es.json:1:2: `Win` is left out: it has no `other` form");
}

#[test]
fn faults_name_their_line() {
    for (file, fault) in [
        ("{\n\"é\": \"b\"\n\"c\": 1}", "3:1: this is not JSON: expected `,` or `}`"),
        ("{\"a\": \"b\",\n\"a\": \"c\"}", "2:6: `a` is on line 1 too"),
        ("{\n\"a\": 5}", "2:6: expected a text in quotes"),
        ("[\n{\"term\": \"a\", \"text\": \"b\"}]", "2:1: this entry has no `definition`"),
        ("null", "1:1: expected a list of terms, or an object of keys and texts"),
        (
            &format!("{}1{}", "{\"a\":".repeat(9000), "}".repeat(9000)),
            "1:46: this is nested more than 8 deep",
        ),
    ] {
        assert_eq!(refusal("es.json", file), format!("locales/es.json:{fault}"));
    }
}

#[test]
fn any_texts_are_read_back() {
    for seed in 0..200 {
        let written = awkward_texts(seed);
        let terms = written.iter().map(|(key, text)| {
            let (context, id) = key.split_once('\u{4}').unwrap();
            json!({ "term": id, "context": context, "definition": text })
        });
        assert_eq!(
            texts("es.json", json!(terms.collect::<Vec<_>>()).to_string()),
            json!(written),
            "seed {seed}"
        );
    }
}

#[test]
fn damage_is_refused_by_line_or_shows_no_blank() {
    assert_damage_is_refused_by_line_or_shows_no_blank("es.json", TERMS);
    assert_damage_is_refused_by_line_or_shows_no_blank("es.json", KEYS);
}
