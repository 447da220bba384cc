use matchlock_release::locale::{self, Counts};
use serde_json::json;

use crate::harness::*;

const SAMPLE: &str = r#"#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : "
"n==2 ? 1 : 2;\n"

#: shop.ts:4
msgid "Price"
msgstr "Precio"

msgctxt "verb"
msgid "Play"
msgstr ""
"Ju"
"gar\t\"\\\303\251\x41\n"

#, c-format, fuzzy
#| msgid "Prise"
msgid "Prize"
msgstr "Precio"

#, fuzzy
msgid "Leave"
msgstr ""

#, fuzzy
#~ msgid "Old"
#~ msgstr "Viejo"

msgid "{count} win"
msgid_plural "{count} wins"
msgstr[0] "una"
msgstr[1] "un par"
msgstr[2] "{count} más"
"#;

#[test]
fn players_get_what_is_neither_fuzzy_nor_empty_nor_obsolete() {
    let expected = json!({
        "Price": "Precio",
        "verb\u{4}Play": "Jugar\t\"\\éA\n",
        "{count} win": ["una", "un par", "{count} más"],
    });
    assert_eq!(texts("es.po", SAMPLE), expected);
}

#[test]
fn counts_are_those_of_msgfmt() {
    let folder = on_disk(&[("Any name.po", SAMPLE)]);
    let report = locale::check(&folder.path().join("Any name.po"), None).unwrap();
    assert_eq!(report.counts, Counts { translated: 3, fuzzy: 1, untranslated: 1, left_out: 0 });
    assert_eq!(json!(report)["translated"], 3);
    assert_eq!(report.files[0].missing, ["Leave", "Prize"]);
}

#[test]
fn file_gives_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = locales(&[("pt-BR.po", SAMPLE)]).unwrap().languages;
    assert_eq!(locales(&[("pt_br.po", windows)]).unwrap().languages, clean);
    assert_eq!(locales(&[("PT-BR.PO", utf16)]).unwrap().languages, clean);
}

#[test]
fn other_charset_is_refused_by_name() {
    let file = b"msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=KOI8-R\\n\"\nmsgid \"Yes\"\nmsgstr \"\xe4\xc1\"";
    let advice = "convert it with `msgconv --to-code=UTF-8`";
    assert_eq!(refusal("ru.po", file), format!("locales/ru.po:4:9: the file is in KOI8-R: {advice}"));
}

#[test]
fn text_with_a_blank_or_absent_form_is_left_out() {
    for (forms, cause) in
        [("msgstr[1] \" \u{200f}\"", "its form 1 is blank"), ("", "`nplurals` is 2, and it has 1")]
    {
        let file = format!("msgid \"Win\"\nmsgid_plural \"Wins\"\nmsgstr[0] \"Una\"\n{forms}");
        let locales = locales(&[("es.po", file)]).unwrap();
        assert!(locales.languages[0].texts.is_empty());
        assert_eq!(locales.warnings[0], format!("locales/es.po:1:1: `Win` is left out: {cause}"));
    }
}

#[test]
fn faults_name_their_line() {
    for (file, fault) in [
        ("msgid \"a\"\nmsgstr \"b\nmsgid", "2:8: this quote is not closed on its line"),
        ("msgid \"a\"\nmsgid \"b\"", "2:1: expected `msgstr`, and found `msgid`"),
        ("msgid \"a\"\nmsgstr \"\\é\"", r"2:9: this is no escape: write a backslash as `\\`"),
        ("msgid \"a\"\nmsgstr \"\\377\"", "2:1: its escapes do not spell UTF-8 text"),
        ("msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"", "3:1: `a` is on line 1 too"),
        (
            "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"\"",
            "3:1: expected `msgstr[0]`, and found `msgstr[1]`",
        ),
    ] {
        assert_eq!(refusal("es.po", file), format!("locales/es.po:{fault}"));
    }
}

#[test]
fn any_texts_are_read_back() {
    let quoted = |text: &str| json!(text).to_string();
    for seed in 0..200 {
        let written = awkward_texts(seed);
        let entries = written.iter().map(|(key, text)| {
            let (context, id) = key.split_once('\u{4}').unwrap();
            format!("msgctxt {}\nmsgid {}\nmsgstr {}\n", quoted(context), quoted(id), quoted(text))
        });
        assert_eq!(texts("es.po", entries.collect::<String>()), json!(written), "seed {seed}");
    }
}

#[test]
fn damage_is_refused_by_line_or_shows_no_blank() {
    assert_damage_is_refused_by_line_or_shows_no_blank("es.po", SAMPLE);
}
