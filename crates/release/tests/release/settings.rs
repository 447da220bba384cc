//! Setting a key of a TOML file.

use fastrand::Rng;
use matchlock_release::setting;
use serde_json::{Value, json};

const FLAGS: &str = r#"# The shop.

[sale]
value = 0.5 # of the price
rules = [
    # Testers first.
    { players = ["a"], value = 1.0 }, # for now
    { percent = 10, value = 0.25 },
]

# Do not touch.
[other]
value   = 'kept'
"#;

const DEVICES: &str = "tier = \"ld\"\n\n# Old\n[[rules]]\nfps = 30\n\n# New\n[[rules]]\nfps = 60\n";

fn set(text: &str, keys: &[&str], value: Value) -> String {
    let keys = Vec::from_iter(keys.iter().map(|key| key.to_string()));
    setting::set("it.toml", text.as_bytes(), &keys, &value).unwrap_or_else(|fault| fault.to_string())
}

#[test]
fn only_what_differs_is_written() {
    let rules = json!([{ "players": ["a"], "value": 1 }, { "percent": 20, "value": 0.25, "regions": null }]);
    assert_eq!(
        set(FLAGS, &["sale"], json!({ "value": 2, "off": null, "rules": rules })),
        FLAGS.replace("0.5", "2.0").replace("10", "20")
    );
    let saved = format!("\u{feff}{}", FLAGS.replace('\n', "\r\n"));
    assert_eq!(set(&saved, &["other", "value"], json!("kept")), FLAGS);
}

#[test]
fn a_rule_takes_its_comments_along() {
    let rules = json!([{ "percent": 10, "value": 0.25 }, { "value": 3 }, { "players": ["a"], "value": 1 }]);
    let moved = r#"[
    { percent = 10, value = 0.25 },
    { value = 3 },
    # Testers first.
    { players = ["a"], value = 1.0 }, # for now
]"#;
    let text = set(FLAGS, &["sale", "rules"], rules);
    assert!(text.contains(moved), "{text}");
    assert_eq!(
        set(DEVICES, &["rules"], json!([{ "fps": 60 }, { "fps": 30 }])),
        "tier = \"ld\"\n\n# New\n[[rules]]\nfps = 60\n\n# Old\n[[rules]]\nfps = 30\n"
    );
}

#[test]
fn a_table_is_added_at_the_end_and_the_heading_outlasts_the_first() {
    assert_eq!(
        set(FLAGS, &["new"], json!({ "rules": [{ "value": true }], "value": false })),
        format!("{FLAGS}\n[new]\nvalue = false\nrules = [\n    {{ value = true }},\n]\n")
    );
    assert_eq!(
        set(FLAGS, &["sale"], json!(null)),
        "# The shop.\n\n# Do not touch.\n[other]\nvalue   = 'kept'\n"
    );
}

#[test]
fn what_toml_cannot_hold_is_refused() {
    assert!(set(FLAGS, &["sale", "value"], json!([null])).contains("cannot hold null"));
    assert!(set(FLAGS, &["sale", "value", "deeper"], json!(1)).contains("no table"));
    assert!(set(FLAGS, &[], json!(1)).contains("must be a table"));
    assert!(set(FLAGS, &["a"; 40], json!(1)).contains("32 deep"));
    assert!(set("a = 1\nb = ", &["a"], json!(2)).starts_with("it.toml:2:"));
}

#[test]
fn a_whole_number_is_kept_exactly_or_refused() {
    for number in [i64::MIN, i64::MAX] {
        assert_eq!(set("", &["a"], json!(number)), format!("a = {number}\n"));
    }
    for value in ["9223372036854775808", "-9223372036854775809", r#"[{ "b": 99999999999999999999999 }]"#] {
        let fault = set("", &["a"], serde_json::from_str(value).unwrap());
        assert!(fault.contains("is too large: a whole number in TOML"), "{fault}");
    }
}

fn any_value(random: &mut Rng, depth: u32) -> Value {
    let text = |random: &mut Rng| random.choice(["rules", "value", "sale", "a.b", "", "\"'#\n\\é"]).unwrap();
    match random.u32(..if depth == 0 { 4 } else { 8 }) {
        0 => json!(random.bool()),
        1 => json!(random.i8(..)),
        2 => json!(f64::from(random.i8(..)) + 0.5),
        3 => json!(text(random)),
        4 | 5 => (0..random.u32(..4)).map(|_| any_value(random, depth - 1)).collect(),
        _ => (0..random.u32(..4)).map(|_| (text(random), any_value(random, depth - 1))).collect(),
    }
}

/// A whole float is read as an integer, since a key that had a float keeps one.
fn as_json(item: &toml_edit::Item) -> Value {
    use toml_edit::Value::{Array, Boolean, Float, InlineTable, Integer};

    match item.clone().into_value().unwrap() {
        Array(items) => items.into_iter().map(|it| as_json(&it.into())).collect(),
        InlineTable(table) => table.into_iter().map(|(key, it)| (key, as_json(&it.into()))).collect(),
        Boolean(flag) => json!(flag.value()),
        Integer(number) => json!(number.value()),
        Float(number) if number.value().fract() == 0.0 => json!(*number.value() as i64),
        Float(number) => json!(number.value()),
        other => json!(other.as_str()),
    }
}

#[test]
fn any_value_reads_back_and_the_rest_stays() {
    let read = |text: &str| as_json(text.parse::<toml_edit::DocumentMut>().expect(text).as_item());
    let mut random = Rng::with_seed(1);
    for start in [FLAGS, DEVICES, "", "a.b = 1\nrules = [1, # one\n  2, 3 # three\n]\n"].repeat(100) {
        let mut text = start.to_owned();
        for _ in 0..5 {
            let (key, value) = (random.choice(["sale", "rules", "a"]).unwrap(), any_value(&mut random, 3));
            let mut expected = read(&text);
            expected[key] = value.clone();
            text = set(&text, &[key], value);
            assert_eq!(read(&text), expected, "{text}");
        }
    }
}
