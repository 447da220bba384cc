use crate::game::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// The same text, as editors save it.
fn savings(text: &str) -> [Vec<u8>; 6] {
    [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ]
}

#[test]
fn clean_files_give_their_values_and_clients_unpack_the_same() {
    let loaded = clean();
    assert_eq!(loaded.content.rules, Rules { title: "Café".to_owned(), lives: 3, gravity: 9.8 });
    let archer = Kind { speed: 2.5, size: [3, 4], attack: Attack::Ranged { reach: 30 }, flies: Some(true) };
    assert_eq!((&loaded.content.units.kinds[1], loaded.content.units.prices["scout"]), (&archer, 10));
    assert_eq!(rmp_serde::from_slice::<Content>(&loaded.packed).unwrap(), *loaded.content);
}

#[test]
fn however_a_file_is_saved_it_packs_to_the_same_bytes() {
    for (rules, units) in savings(RULES).into_iter().zip(savings(UNITS)) {
        assert_eq!(load(rules, units).unwrap().packed, clean().packed);
    }
}

#[test]
fn however_a_file_is_saved_a_fault_has_the_same_place() {
    for rules in savings(&RULES.replace("9.8", "true")) {
        assert_eq!(refusal(load(rules, UNITS)), "rules.toml:3:11: `gravity` is true, but must be a number");
    }
}

#[test]
fn a_whole_number_may_be_written_as_a_spreadsheet_does() {
    assert_eq!(load(RULES.replace('3', "3.0"), UNITS).unwrap().packed, clean().packed);
}

#[test]
fn a_legacy_encoding_is_refused_at_its_first_odd_letter() {
    let latin1: Vec<u8> = RULES.chars().map(|letter| letter as u8).collect();
    assert_eq!(
        refusal(load(latin1, UNITS)),
        "rules.toml:1:13: this is not UTF-8 text: save the file as UTF-8"
    );
}

#[test]
fn what_a_word_processor_or_a_copy_brings_in_is_named() {
    for (old, new, hint) in [
        ("\"melee\"", "“melee”", "curly quotes"),
        ("title", "```toml\ntitle", "Markdown's code fence"),
        ("9.8", "\"9.8\"", "is 9.8 in quotes, but must be a number"),
        ("9.8", "−9.8", "a long dash"),
        ("lives = 3", "lives =\u{a0}3", "a no-break or zero-width space"),
    ] {
        let message = refusal_of_edit(old, new);
        assert!(message.contains(hint), "{message}");
    }
}
