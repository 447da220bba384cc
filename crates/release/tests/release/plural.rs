use fastrand::Rng;
use matchlock_release::locale::{self, Rule};
use serde_json::{Value, json};

use crate::harness::*;

fn header(forms: usize, expression: &str) -> String {
    format!("msgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals={forms}; plural={expression};\\n\"\n")
}

fn rule(forms: usize, expression: &str) -> Rule {
    let folder = on_disk(&[("xx.po", header(forms, expression))]);
    locale::plural_rule(&folder.path().join("xx.po")).unwrap()
}

#[test]
fn russian_and_arabic_pick_their_forms() {
    let russian =
        rule(3, "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)");
    assert_eq!(
        [0, 1, 2, 5, 11, 12, 21, 22, 111].map(|count| russian.form(count)),
        [2, 0, 1, 2, 2, 2, 0, 1, 2]
    );
    let arabic = rule(6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5");
    assert_eq!([0, 1, 2, 3, 11, 100, 102, 103].map(|count| arabic.form(count)), [0, 1, 2, 3, 4, 5, 5, 3]);
}

#[test]
fn file_without_a_rule_has_english_s() {
    let file = "msgid \"Win\"\nmsgid_plural \"Wins\"\nmsgstr[0] \"Una\"\nmsgstr[1] \"Varias\"";
    assert_eq!(locales(&[("es.po", file)]).unwrap().languages[0].plural, Some(json!(["!=", "n", 1])));
}

#[test]
fn unsound_rules_are_refused() {
    for (expression, cause) in [
        ("n % 0", "it could divide by zero: a number above 0 must follow `%`"),
        ("1 / n", "it could divide by zero: a number above 0 must follow `/`"),
        ("n", "it gives form 2 for 2, and `nplurals` is 2"),
        ("n - 1 > 0", "it goes below 0 or overflows for 0"),
        ("n = 1", "expected an operator before `= 1`"),
        ("(n > 1", "expected `)` at its end"),
        (&"(".repeat(900), "it is nested more than 32 deep"),
        (&format!("0{}", "*n".repeat(400)), "it is nested more than 32 deep"),
        (&"!".repeat(100_000), "it is longer than 1000 characters"),
    ] {
        let fault = format!("locales/es.po:3:1: `Plural-Forms` is wrong: {cause}");
        assert_eq!(refusal("es.po", header(2, expression)), fault);
    }
}

/// A tree, its text with only the brackets that C needs, and how tightly that binds.
fn expression(rng: &mut Rng, depth: u32) -> (Value, String, u8) {
    const BINARY: [(&str, u8); 8] =
        [("||", 1), ("&&", 2), ("==", 3), ("!=", 3), ("<", 4), (">=", 4), ("+", 5), ("%", 6)];
    let (kind, number, (operator, level)) = (rng.u8(..8), rng.u32(1..100), rng.choice(BINARY).unwrap());
    let mut operand = |least: u8| match expression(rng, depth - 1) {
        (tree, text, binds) if binds < least => (tree, format!("({text})")),
        (tree, text, _) => (tree, text),
    };
    match kind {
        _ if depth == 0 => (json!("n"), "n".to_owned(), 7),
        0 => (json!(number), number.to_string(), 7),
        1 => {
            let (tree, text) = operand(7);
            (json!(["!", tree]), format!("!{text}"), 7)
        }
        2 => {
            let [a, b, c] = [1, 0, 0].map(operand);
            (json!(["?", a.0, b.0, c.0]), format!("{} ? {} : {}", a.1, b.1, c.1), 0)
        }
        _ => {
            let left = operand(level);
            let right =
                if operator == "%" { (json!(number), number.to_string()) } else { operand(level + 1) };
            (json!([operator, left.0, right.0]), format!("{}{operator}{}", left.1, right.1), level)
        }
    }
}

#[test]
fn any_rule_is_read_as_c_reads_it() {
    for seed in 0..200 {
        let (tree, text, _) = expression(&mut Rng::with_seed(seed), 4);
        assert_eq!(rule(3, &format!("({text}) % 3")).tree(), json!(["%", tree, 3]), "{text}");
    }
}
