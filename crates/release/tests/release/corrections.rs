//! An operator's search in the texts, and corrections to their files.

use fastrand::Rng;
use matchlock_api::editing::{Correction, FindTexts};
use matchlock_content::Files;
use matchlock_release::{Folder, locale};
use serde_json::{Value, json};

use crate::harness::texts;

const PO: &str = r#"# By the studio.
#, fuzzy, c-format
msgid "Hi {name}"
msgstr ""
"Hola"

#, fuzzy
msgid "{count} mech"
msgid_plural "{count} mechs"
msgstr[0] ""
msgstr[1] ""
"#;

const FORMATS: [(&str, &str); 5] = [
    ("es.po", PO),
    ("es.json", r#"[{ "term": "Hi {name}", "fuzzy": 1, "definition": "Hola" }]"#),
    ("es.json", r#"{ "Hi {name}": null, "verb": { "Jump": "Salto" } }"#),
    ("es.csv", "Hi {name};Hola;;hud.ts;Short\n"),
    ("es.csv", "Translation, Term\nHola, Hi {name}\n"),
];

fn sources(name: &str, bytes: impl AsRef<[u8]>) -> Files {
    locale::sources(Folder::Embedded(&[(&format!("locales/{name}"), bytes.as_ref())])).unwrap()
}

fn correct(name: &str, text: &str, key: &str, translation: Value) -> Result<String, String> {
    let translation = serde_json::from_value(translation).unwrap();
    let correction = Correction { language: "ES".into(), key: key.into(), translation };
    let mut files = locale::correct(&sources(name, text), &[correction]).map_err(|it| it.to_string())?;
    Ok(String::from_utf8(files.remove(0).1).unwrap())
}

#[test]
fn a_correction_changes_only_its_translation_and_its_fuzzy_mark() {
    assert_eq!(
        correct("es.po", PO, "Hi {name}", json!("Ey {name}")).unwrap(),
        PO.replace("fuzzy, ", "").replace("\"\"\n\"Hola\"", "\"Ey {name}\"")
    );
    let plural = correct("es.po", PO, "{count} mech", json!(["Un meca", "{count} mecas"])).unwrap();
    assert_eq!(texts("es.po", plural), json!({ "{count} mech": ["Un meca", "{count} mecas"] }));
    assert_eq!(
        correct("es.csv", FORMATS[3].1, "Hi {name}", json!("Ey {name}")).unwrap(),
        "\"Hi {name}\",\"Ey {name}\",\"\",\"hud.ts\",\"Short\"\n"
    );
}

#[test]
fn a_text_that_would_not_reach_players_is_refused() {
    for (key, translation, cause) in [
        ("Hi {name}", json!("Ey {nombre}"), "it has `{nombre}` where its source has `{name}`"),
        ("Hi {name}", json!(""), "it is blank"),
        ("Hi {name}", json!(["a", "b"]), "give one text"),
        ("{count} mech", json!("meca"), "a list of its forms"),
        ("{count} mech", json!(["meca"]), "`nplurals` is 2"),
        ("", json!("x"), "needs a key"),
    ] {
        let refusal = correct("es.po", PO, key, translation).unwrap_err();
        assert!(refusal.starts_with("locales/es.po") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn one_english_text_does_not_turn_the_others_into_the_default_language() {
    let files = [sources("es.po", PO), sources("default.txt", "es")].concat();
    let correction = json!({ "language": "en", "key": "Prize", "translation": "Price" });
    let refusal = locale::correct(&files, &[serde_json::from_value(correction).unwrap()]).unwrap_err();
    assert!(refusal.to_string().contains("every other text in `es`"));
}

#[test]
fn any_text_reads_back_from_any_format_and_the_others_stay() {
    let mut random = Rng::with_seed(1);
    for (name, start) in FORMATS.repeat(40) {
        let mut text = start.to_owned();
        for _ in 0..4 {
            let key = random.choice(["Hi {name}", "verb\u{4}Jump", "Say \"no\", twice\n"]).unwrap();
            let letters = ['a', '"', ',', ';', '\n', '\t', ' ', '\\', '#', '=', ']', 'é', '🦀'];
            let noise = String::from_iter((0..random.u32(..9)).filter_map(|_| random.choice(letters)));
            let translation = json!(noise + if key.contains('{') { "{name}" } else { "x" });
            let mut expected = texts(name, &text);
            expected[key] = translation.clone();
            text = correct(name, &text, key, translation).unwrap();
            assert_eq!(texts(name, &text), expected, "{text}");
        }
    }
}

#[test]
fn files_as_people_save_them_are_the_same_sources() {
    let saved = format!("\u{feff}{}\r\n", PO.replace('\n', "\r\n"));
    assert_eq!(sources("ES.PO", saved), sources("es.po", PO));
    let sheet = "Our texts;;\r\nTerm;Translation;\r\n;;\r\nPrice;Precio;\r\n";
    let sheet = Vec::from_iter(sheet.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(sources("es.csv", sheet), sources("es.csv", "term,translation\nPrice,Precio"));
}

#[test]
fn a_sheet_s_source_has_the_sheet_s_texts() {
    // The Kelvin sign is no `K` in a header, though its lower case is `k`.
    let kelvin = "\u{212a}ey,msgid,value\nx,Price,Precio";
    for sheet in ["\"\"", ",,\n,,\n", "sep=,\n", "Our texts\nTerm,Translation\n", kelvin] {
        assert_eq!(texts("es.csv", &sources("es.csv", sheet)[0].1), texts("es.csv", sheet), "{sheet}");
    }
}

#[test]
fn a_search_finds_what_is_missing_and_why() {
    let files = sources("es.po", format!("{PO}\nmsgid \"Price\"\nmsgstr \"Precio\""));
    let find =
        |call: Value| locale::find("", &files, &serde_json::from_value::<FindTexts>(call).unwrap()).unwrap();
    let missing = find(json!({ "missing": true }));
    let told = Vec::from_iter(missing.texts.iter().map(|it| (&*it.key, it.is_plural, it.flaw.as_deref())));
    assert_eq!(told, [("Hi {name}", false, Some("it is marked as fuzzy")), ("{count} mech", true, None)]);
    assert_eq!(missing.plural_counts, Some(vec![vec![1], vec![0, 2, 3, 4]]));
    assert_eq!(find(json!({ "search": "PRECIO" })).texts[0].source, ["Price"]);
    let english = find(json!({ "language": "en", "skip": 2 }));
    assert_eq!((english.count, english.texts.len(), english.texts[0].is_missing), (3, 1, false));
}
