use matchlock_release::{Folder, locale};

use crate::harness::*;

const TEMPLATE: &str = r#"msgid ""
msgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

msgid "Price"
msgstr ""

msgid "shop.title"
msgstr ""
"#;

#[test]
fn game_needs_no_locales() {
    let empty = tempfile::tempdir().unwrap();
    for folder in
        [Folder::Embedded(&[]), Folder::Disk(empty.path()), Folder::Disk(&empty.path().join("none"))]
    {
        let locales = locale::load(folder).unwrap();
        assert_eq!((locales.default_language.as_str(), locales.languages.len()), ("en", 0));
    }
}

#[test]
fn names_become_tags() {
    let files = ["pt_br.po", "ZH-hant-tw.po", "es-419.po", "README.md", "._es.po", "es.mo"]
        .map(|name| (name, TEMPLATE));
    let tags: Vec<_> = locales(&files).unwrap().languages.into_iter().map(|texts| texts.language).collect();
    assert_eq!(tags, ["es-419", "pt-BR", "zh-Hant-TW"]);
}

#[test]
fn file_of_no_language_and_second_file_of_one_are_refused() {
    let error =
        locales(&[("pt-BR.po", TEMPLATE), ("pt_BR.csv", TEMPLATE), ("Spanish.po", TEMPLATE)]).unwrap_err();
    let expected = [
        "locales/Spanish.po: name it after its language, as in `locales/es.po` or `locales/pt-BR.po`",
        "locales/pt_BR.csv: locales/pt-BR.po is for `pt-BR` too: keep one",
    ];
    assert_eq!(error.to_string(), expected.join("\n"));
}

#[test]
fn studio_names_its_default_language() {
    let named = locales(&[("default.txt", "\u{feff}pt_br\r\n"), ("pt-BR.po", TEMPLATE)]).unwrap();
    assert_eq!(named.default_language, "pt-BR");
    assert_eq!(refusal("default.txt", "es"), "locales/default.txt:1:1: `es` has no file of texts");
}

#[test]
fn texts_are_missing_against_the_template_unless_a_wider_language_has_them() {
    let locales = locales(&[
        ("game.pot", TEMPLATE),
        ("en.csv", "Log out,Sign out"),
        ("pt.csv", "Price,Preço\nLog out,Sair"),
        ("pt-BR.csv", "shop.title,Loja"),
    ]);
    let missing = |file| format!("locales/{file}: 1 text is missing: `shop.title`");
    assert_eq!(locales.unwrap().warnings, [missing("en.csv"), missing("pt.csv")]);
}

#[test]
fn without_a_template_texts_are_missing_against_the_default_language() {
    let locales = locales(&[("en.csv", "a,A\nb,B\nc,C"), ("es.csv", "a,A")]).unwrap();
    assert_eq!(locales.warnings, ["locales/es.csv: 2 texts are missing, such as `b`, `c`"]);
}

#[test]
fn header_of_another_language_is_pointed_out() {
    let locales = locales(&[("es.po", "msgid \"\"\nmsgstr \"Language: fr_FR\\n\"")]).unwrap();
    assert_eq!(locales.warnings, ["locales/es.po: its header says `fr-FR`, and its name `es`"]);
}

#[test]
fn check_takes_a_game_s_content_its_locales_or_a_file_with_a_template() {
    let content = on_disk(&[("locales/game.pot", TEMPLATE), ("locales/es.csv", "Price,Precio")]);
    let folder = content.path().join("locales");
    let report = locale::check(content.path(), None).unwrap();
    assert_eq!(report.files[0].missing, ["shop.title"]);
    assert!(!report.is_clean());
    assert_eq!(locale::check(&folder, None).unwrap(), report);
    assert_eq!(locale::check(&folder.join("es.csv"), Some(&folder.join("game.pot"))).unwrap(), report);
}

#[test]
fn failed_export_does_not_wipe_a_language() {
    for name in ["es.po", "es.csv"] {
        assert_eq!(
            refusal(name, "\n"),
            format!("locales/{name}:1:1: the file is empty: export it again, or remove it")
        );
    }
}
