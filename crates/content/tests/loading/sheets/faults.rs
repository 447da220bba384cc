use matchlock_content::{MAX_CELLS, MAX_COLUMNS};

use super::*;

#[track_caller]
fn assert_refused(sheet: impl AsRef<[u8]>, start: &str) {
    let said = refusal(mechs(sheet));
    assert!(said.starts_with(&format!("mechs.csv: {start}")) && !said.contains('\n'), "{said}");
}

#[test]
fn a_wrong_cell_is_named_by_its_row_and_column() {
    for (old, new, start) in [
        (",12,", ",300,", "row 2, column F: `light.ammo.count` is 300, but must be a whole number from 0"),
        ("13.5", "#REF!", "row 2, column D: the spreadsheet left the error `#REF!` here"),
        ("Kestrel", "#NV", "row 2, column B: the spreadsheet left the error `#NV` here"),
        ("13.5", "13.Mai", "row 2, column D: `light.top_speed` is 13.Mai, which looks like a date"),
        ("13.5", "2026-05-13", "row 2, column D: `light.top_speed` is 2026-05-13, which looks like a date"),
        ("13.5", "15%", "row 2, column D: `light.top_speed` is the text \"15%\", but must be a number"),
        ("13.5", "NaN", "row 2, column D: `light.top_speed` is the text \"NaN\", but must be a number"),
        ("13.5", "", "row 2, column D: `light` lacks the key `top_speed`"),
        ("2800", "1.23457E+11", "row 2, column C: `light.health` is 1.23457E+11, which the spreadsheet has"),
        ("Kestrel", "1.10", "row 2, column B: `light.name` must be text, but 1.10 reads as 1.1"),
        ("beam", "", "row 2, column G: `light.weapons` lacks item 0"),
        ("rockets", "rocket", "row 2, column H: `light.weapons[1]` is no weapon"),
        ("heavy", "light", "row 3, column A: the key `light` is also in row 2"),
        ("heavy", "", "row 3, column A: the row has no key"),
        ("health", "helth", "row 1, column C: `heavy` has the unknown key `helth`: did you mean `health`?"),
        ("flies", "Health", "row 1, column E: the header `Health` is also that of column C"),
        ("flies", "", "row 2, column E: this column has no name in row 1"),
        ("flies", "weapons", "row 2, column G: `weapons` is given both as a whole and in parts"),
        ("-7.25,,", "-7,25,,", "row 3, column I: the row has more cells than the header"),
        ("old\"", "old", "row 3, column B: the quote that opens this cell is never closed"),
        ("cannon,\n", "cannon,\nTotal,,19000\n", "row 4, column A: this is a row of totals"),
    ] {
        assert_refused(MECHS.replacen(old, new, 1), start);
    }
}

#[test]
fn a_mark_before_three_digits_is_settled_by_the_other_numbers_or_refused() {
    let sheet = |separator: &str, speed: &str, other: &str| {
        format!("id|name|health|top_speed|ammo.count|weapons\na|A|1|{speed}|1|[]\nb|B|1|{other}|1|[]")
            .replace('|', separator)
    };
    for (separator, speed, other, value) in [
        (",", "1.234", "0.5", 1.234),
        (",", "\"1,234\"", "0.5", 1234.0),
        (",", "1.2340", "5", 1.234),
        (",", "0.234", "5", 0.234),
        (";", "1,234", "0,5", 1.234),
        (";", "1.234", "0,5", 1234.0),
        (";", "1.234", "1.000.000", 1234.0),
        (";", "1\u{a0}234,5", "5", 1234.5),
    ] {
        assert_eq!(mechs(sheet(separator, speed, other)).unwrap().content.mechs["a"].top_speed, value);
    }
    for (separator, speed, other) in [(",", "1.234", "5"), (";", "1,234", "5"), (";", "1,234", "0.5")] {
        let start =
            format!("row 2, column D: `a.top_speed` is {speed}, where the mark may set off thousands");
        assert_refused(sheet(separator, speed, other), &start);
    }
}

#[test]
fn rows_are_counted_as_a_spreadsheet_shows_them() {
    let sheet = MECHS.replace("Kestrel", "\"Kes\n\ntrel\"").replace("\nheavy", "\n\n,,\nheavy");
    let sheet = format!("sep=,\n\nMechs\n\n{sheet}").replace("16200", "many").replace('\n', "\r\n");
    assert_refused(sheet, "row 8, column C: ");
    let latin1: Vec<_> = MECHS.replace("old", "öld").chars().map(|letter| letter as u8).collect();
    assert_refused(latin1, "row 3, column B: this is not UTF-8 text");
}

#[test]
fn a_sheet_without_its_header_or_its_rows_is_refused() {
    assert_refused("\n,,\n", "the file is empty");
    assert_refused(MECHS.lines().next().unwrap(), "row 1, column A: there are no rows below this header");
    let rules = |text: &str| {
        refusal(load_files::<Skirmish>(&[("rules.csv", text.as_bytes()), ("units.toml", UNITS.as_bytes())]))
    };
    assert!(rules("lives,3\ntitle,Café").contains("row 1, column B: the header `3` is no name"));
    assert!(rules("title,Café\nlives,3").contains("the sheet's header must be `key,value`"));
}

#[test]
fn a_sheets_size_has_limits() {
    assert_refused(format!("{}x", ",".repeat(MAX_COLUMNS)), "row 1, column AMK: a sheet may have 1024");
    let sparse = format!("{MECHS}{}", "x\n".repeat(MAX_CELLS / 10));
    assert_refused(sparse, "the sheet has more than 250000 cells");
    assert_refused(MECHS.replace("ammo.", &"a.".repeat(10_000)), "row 1, column F: ");
}
