use serde_json::json;

use crate::harness::*;

const EXPORT: &str = r#""Hello, you","Hola,\ntú",,/lobby,"A ""warm"" one"
Play,Jugar,verb,,
Leave,,,,
"#;

#[test]
fn export_gives_the_same_as_a_spreadsheet_s_copy() {
    let expected = json!({ "Hello, you": "Hola,\ntú", "verb\u{4}Play": "Jugar" });
    for file in [
        EXPORT,
        "\"Hello, you\", \"Hola,\\ntú\",\nPlay, Jugar, verb \n",
        "Hello, you;\"Hola,\r\ntú\";;;\r\n;;;;\r\nPlay;Jugar;verb;;\r\n",
        "sep=\t\nHello, you\tHola,\\ntú\nPlay\tJugar\tverb",
        "\u{feff}Texts, in Spanish\n\nCONTEXT;Translation;Term\n;Hola,\\ntú;Hello, you\nverb;Jugar;Play\n",
    ] {
        assert_eq!(texts("es.csv", file), expected, "{file}");
    }
}

#[test]
fn spaces_round_a_text_are_its_own() {
    assert_eq!(
        texts("es.csv", " points, puntos\nTo: ,Para: "),
        json!({ " points": " puntos", "To: ": "Para: " })
    );
}

#[test]
fn faults_name_their_line() {
    for (file, fault) in [
        ("a,b\nc,\"d\ne,f", "2:3: this quote is never closed"),
        ("a,b\nc,\"d\"e\"", "2:6: text follows a closing quote: write a quote inside quotes twice"),
        (
            "a,b,,,\nc,d, e,,,",
            "2:1: this row has over 5 cells: put quotes round a text that has the delimiter",
        ),
        ("a,b\n,c", "2:1: this row has no term"),
        ("a,b\n\na,c", "3:1: `a` is on line 1 too"),
        ("Yes, sir;Sí", "1:1: its delimiter could be `,` or `;`: add a first line `sep=,`"),
        ("a b", "1:1: expected rows of a term and its translation, with a comma between them"),
    ] {
        assert_eq!(refusal("es.csv", file), format!("locales/es.csv:{fault}"));
    }
}

#[test]
fn any_texts_are_read_back() {
    for (seed, delimiter) in (0..300).zip([",", ";", "\t"].into_iter().cycle()) {
        let written = awkward_texts(seed);
        let rows = written.iter().map(|(key, text)| {
            let (context, id) = key.split_once('\u{4}').unwrap();
            [id, text, context].map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).join(delimiter)
                + "\n"
        });
        assert_eq!(texts("es.csv", rows.collect::<String>()), json!(written), "seed {seed}");
    }
}

#[test]
fn damage_is_refused_by_line_or_shows_no_blank() {
    assert_damage_is_refused_by_line_or_shows_no_blank("es.csv", EXPORT);
}
