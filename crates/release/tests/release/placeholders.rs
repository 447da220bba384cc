use serde_json::{Value, json};

use crate::harness::*;

/// Why a translation is left out, if it is.
fn flaw(source: &str, plural: &str, translation: Value) -> Option<String> {
    let file = json!([{ "term": source, "term_plural": plural, "definition": translation }]);
    let locales = locales(&[("es.json", file.to_string())]).unwrap();
    let flaw = locales.warnings.first().map(|line| line.split_once("is left out: ").unwrap().1.to_owned());
    assert_eq!(locales.languages[0].texts.is_empty(), flaw.is_some());
    flaw
}

#[test]
fn placeholders_may_move_and_repeat() {
    for (source, translation) in [
        ("{a} beat {b}", "{b}, {b} y {a}"),
        ("%s has %d", "%2$d tiene %1$s"),
        ("%.1f%% done", "%%%.2f"),
        ("100% sure", "100%ig sicher"),
        ("Type {", "Escribe { }"),
    ] {
        assert_eq!(flaw(source, "", json!(translation)), None, "{source}");
    }
}

#[test]
fn text_whose_placeholders_differ_is_left_out() {
    for (source, translation, cause) in [
        ("Hi {name}", "Hola {nombre}", "it has `{nombre}` where its source has `{name}`"),
        ("Hi {name}", "Hola { name }", "it lacks `{name}`"),
        ("Price", "Precio %s", "it has `%1$s`, which its source lacks"),
        ("%s has %d", "%d tiene %s", "it has `%1$d`, `%2$s` where its source has `%1$s`, `%2$d`"),
    ] {
        assert_eq!(flaw(source, "", json!(translation)).unwrap(), cause);
    }
}

#[test]
fn plural_form_may_leave_out_the_count_and_nothing_else() {
    let (one, many) = ("{name} has a win", "{name} has {count} wins");
    assert_eq!(flaw(one, many, json!({ "one": "{name}: {count}", "other": "{name}" })), None);
    assert_eq!(flaw(one, many, json!({ "other": "{count}" })).unwrap(), "it lacks `{name}`");
    assert_eq!(flaw("%d in %s", "%d in %s", json!({ "two": "dos en %2$s", "other": "%d en %s" })), None);
    assert!(flaw("%d in %s", "%d in %s", json!({ "other": "dos en %s" })).is_some());
}

#[test]
fn term_is_compared_with_the_default_language_s_text() {
    let locales = locales(&[
        ("en.csv", "shop.hello,Hi {name}\ngreeting,Hi {name}"),
        ("es.csv", "shop.hello,Hola\ngreeting,Hola {name}"),
    ]);
    let languages = locales.unwrap().languages;
    assert_eq!(languages[0].texts.len(), 2);
    assert_eq!(json!(languages[1].texts), json!({ "greeting": "Hola {name}" }));
}

#[test]
fn correction_in_english_cannot_change_a_text_s_placeholders() {
    assert_eq!(texts("en.csv", "Prize: {amount},Price: {amont}\nPrize,Price"), json!({ "Prize": "Price" }));
}
