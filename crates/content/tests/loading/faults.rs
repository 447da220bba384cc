use matchlock_content::{MAX_DEPTH, MAX_FILE_BYTES};

use crate::game::*;

#[test]
fn a_value_of_the_wrong_kind_is_named_with_what_would_be_right() {
    for (old, new, message) in [
        (
            "lives = 3",
            "lives = 300",
            "rules.toml:2:9: `lives` is 300, but must be a whole number from 0 to 255",
        ),
        (
            "lives = 3",
            "lives = 2.5",
            "rules.toml:2:9: `lives` is 2.5, but must be a whole number from 0 to 255",
        ),
        ("9.8", "\"9,8\"", "rules.toml:3:11: `gravity` is the text \"9,8\", but must be a number"),
        ("true", "1", "units.toml:10:9: `kinds[1].flies` is 1, but must be true or false"),
        ("[3, 4]", "[3, 4, 5]", "units.toml:8:8: `kinds[1].size` has 3 items, but must have 2"),
        ("[3, 4]", "3", "units.toml:8:8: `kinds[1].size` is 3, but must be a list of 2 items"),
        ("melee", "Melee", "units.toml:4:10: `kinds[0].attack` cannot be `Melee`: did you mean `melee`?"),
    ] {
        assert_eq!(refusal_of_edit(old, new), message);
    }
}

#[test]
fn a_number_must_be_finite() {
    for number in ["nan", "-inf", "1e39"] {
        let message =
            format!("rules.toml:3:11: `gravity` is {number}, but must be a finite number within ±3.4e38");
        assert_eq!(refusal_of_edit("9.8", number), message);
    }
}

#[test]
fn a_misspelt_key_is_one_fault_with_the_key_that_was_meant() {
    assert_eq!(
        refusal_of_edit("reach", "raech"),
        "units.toml:9:23: `kinds[1].attack.ranged` has the unknown key `raech`: did you mean `reach`?"
    );
}

#[test]
fn a_missing_key_is_reported_at_its_table() {
    assert_eq!(refusal_of_edit("speed = 2.5\n", ""), "units.toml:6:1: `kinds[1]` lacks the key `speed`");
    assert_eq!(refusal(load("", UNITS)), "rules.toml:1:1: the file lacks the key `title`");
}

#[test]
fn a_key_given_twice_is_refused_at_the_second() {
    assert_eq!(refusal_of_edit("gravity", "lives"), "rules.toml:3:1: duplicate key");
}

#[test]
fn broken_syntax_in_two_files_is_reported_together() {
    let message = refusal(load("title = \"open", "\n[[kinds"));
    let lines: Vec<_> = message.lines().collect();
    assert!(lines[0].starts_with("rules.toml:1:") && lines[1].starts_with("units.toml:2:"), "{message}");
}

#[test]
fn the_games_own_checks_are_all_listed_each_at_its_value_or_its_table() {
    let message = refusal(load(RULES.replace('3', "0"), UNITS.replace("speed = 4", "speed = 11")));
    assert_eq!(
        message.lines().collect::<Vec<_>>(),
        [
            "rules.toml:2:9: `lives` is 0, but must be from 1 to 9",
            "units.toml:1:1: `kinds[0].flies` must be given for a fast unit",
            "units.toml:2:9: `kinds[0].speed` is 11, but must be from 0 to 10",
        ]
    );
}

#[test]
fn a_files_own_text_cannot_break_a_message_or_steer_a_terminal() {
    let message = refusal_of_edit("melee", &format!("\\u001b[2J\\n{}", "x".repeat(10_000)));
    assert!(message.len() < 200 && !message.chars().any(char::is_control), "{message}");
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let keys: String = (0..80).map(|index| format!("key{index} = 1\n")).collect();
    let message = refusal(load(format!("{RULES}{keys}"), UNITS));
    assert_eq!((message.lines().count(), message.lines().last()), (51, Some("and 30 more")));
}

#[test]
fn nesting_and_size_have_limits() {
    let nested = |depth| format!("orders = {}{}\n{UNITS}", "[".repeat(depth), "]".repeat(depth));
    assert!(load(RULES, nested(MAX_DEPTH)).is_ok());
    assert!(refusal(load(RULES, nested(MAX_DEPTH + 1))).ends_with("lies more than 32 tables and lists deep"));
    assert!(refusal(load(RULES, nested(100_000))).starts_with("units.toml:1:"));
    assert!(refusal(load(format!("{}a = 1", "a.".repeat(100_000)), UNITS)).starts_with("rules.toml:"));
    assert_eq!(refusal(load(vec![b' '; MAX_FILE_BYTES + 1], UNITS)), "rules.toml: the file is over 4 MiB");
}
