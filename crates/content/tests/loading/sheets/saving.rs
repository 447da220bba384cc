use fastrand::Rng;
use matchlock_content::{Files, borrow, tidy, tidy_for};

use super::*;
use crate::properties::mangle;

const HEADER: [&str; 7] = ["id", "name", "health", "top_speed", "flies", "ammo.count", "weapons.0"];
const NAMES: [&str; 9] =
    ["Kestrel", "a;b", "a, b", "say \"hi\"", "two\nlines", "Жук 静", "007", "#1", "tab\there"];

fn random_mechs(random: &mut Rng) -> BTreeMap<String, Mech> {
    let mech = |index| {
        let mech = Mech {
            name: random.choice(NAMES).unwrap().to_owned(),
            health: random.u64(..3_000_000) >> random.u8(..16),
            // The first settles what the marks of the others are.
            top_speed: if index == 0 { 0.5 } else { f64::from(random.i32(-20_000..20_000)) / 1000.0 },
            flies: random.choice([None, Some(true), Some(false)]).unwrap(),
            ammo: Ammo { count: random.u8(..) },
            weapons: vec!["beam".to_owned()],
        };
        (format!("Mech {index}"), mech)
    };
    (0..4).map(mech).collect()
}

/// One spreadsheet's way to save a table. The default is the clean one.
#[derive(Debug, Default)]
struct Habits {
    separator: usize,
    encoding: u8,
    decimal_commas: bool,
    groups: bool,
    capitals: bool,
    padding: bool,
    quotes: bool,
    margins: bool,
    title: bool,
    sep_line: bool,
    crlf: bool,
}

impl Habits {
    fn random(random: &mut Rng) -> Self {
        Self {
            separator: random.usize(..3),
            encoding: random.u8(..6),
            decimal_commas: random.bool(),
            groups: random.bool(),
            capitals: random.bool(),
            padding: random.bool(),
            quotes: random.bool(),
            margins: random.bool(),
            title: random.bool(),
            sep_line: random.bool(),
            crlf: random.bool(),
        }
    }

    fn separator(&self) -> &str {
        [",", ";", "\t"][self.separator]
    }

    fn cells(&self, id: &str, mech: &Mech) -> Vec<String> {
        let mut health = mech.health.to_string();
        if self.groups && self.decimal_commas && health.len() > 3 && health.len() <= 6 {
            health.insert(health.len() - 3, '.');
        }
        let speed = if self.groups { format!("{:.4}", mech.top_speed) } else { mech.top_speed.to_string() };
        let speed = if self.decimal_commas { speed.replace('.', ",") } else { speed };
        let flies = mech.flies.map(|flies| self.word(&flies.to_string())).unwrap_or_default();
        vec![id.into(), mech.name.clone(), health, speed, flies, mech.ammo.count.to_string(), "beam".into()]
    }

    fn word(&self, word: &str) -> String {
        if self.capitals { word.to_uppercase().replace('_', " ") } else { word.to_owned() }
    }

    fn line(&self, mut cells: Vec<String>) -> String {
        if self.margins {
            cells = [vec![String::new()], cells, vec![String::new()]].concat();
        }
        let write = |cell: &String| {
            let is_quoted = self.quotes || cell.contains(['"', '\n']) || cell.contains(self.separator());
            let cell = if is_quoted { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.clone() };
            if self.padding { format!(" {cell} ") } else { cell }
        };
        let end = if self.margins { "\n\n" } else { "\n" };
        cells.iter().map(write).collect::<Vec<_>>().join(self.separator()) + end
    }

    fn save(&self, mechs: &BTreeMap<String, Mech>) -> Files {
        let mut text = if self.sep_line { format!("sep={}\n", self.separator()) } else { String::new() };
        if self.title {
            text += &self.line(vec!["Mechs, season 2; draft".to_owned()]);
        }
        text += &self.line(HEADER.map(|name| self.word(name)).into());
        text.extend(mechs.iter().map(|(id, mech)| self.line(self.cells(id, mech))));
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
        let text = if self.encoding % 2 == 1 { format!("\u{feff}{text}") } else { text };
        let bytes = match self.encoding / 2 {
            0 => text.into_bytes(),
            1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        vec![(self.word(["mechs.csv", "mechs.csv", "mechs.tsv"][self.separator]), bytes)]
    }
}

#[test]
fn however_a_table_is_saved_it_gives_the_same_content_and_the_same_tidy_file() {
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let (mechs, habits) = (random_mechs(&mut random), Habits::random(&mut random));
        let files = habits.save(&mechs);
        let loaded = load_files::<Garage>(&borrow(&files));
        let loaded = loaded.unwrap_or_else(|error| panic!("seed {seed}, {habits:?}: {error}"));
        assert_eq!(loaded.content.mechs, mechs, "seed {seed}, {habits:?}");
        assert_eq!(tidy(&files), tidy(&Habits::default().save(&mechs)), "seed {seed}, {habits:?}");
    }
}

#[test]
fn any_damage_is_refused_in_its_sheet_or_survives_tidying() {
    let (sheets, mut accepted) = ([MECHS.to_owned(), MECHS.replace(',', ";").replace(".25", ",125")], 0);
    for seed in 0..3000 {
        let mut random = Rng::with_seed(seed);
        let files = vec![("mechs.csv".to_owned(), mangle(random.choice(&sheets).unwrap(), &mut random))];
        match load_files::<Garage>(&borrow(&files)) {
            Ok(loaded) => {
                let tidied = tidy(&files);
                let again = load_files::<Garage>(&borrow(&tidied)).map(|again| again.packed);
                assert_eq!((again, tidy(&tidied)), (Ok(loaded.packed), tidied), "seed {seed}");
                accepted += 1;
            }
            Err(error) => {
                let is_placed = |line: &str| line.starts_with("mechs.csv: row ");
                assert!(error.to_string().lines().all(is_placed), "seed {seed}: {error}");
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn text_that_looks_like_a_number_survives_tidying() {
    for (cell, name) in [("\"\"\"1.10\"\"\"", "1.10"), ("\"\"\"\"\"\"", ""), ("12", "12"), ("1.234", "1.234")]
    {
        let sheet = MECHS.replace("Kestrel", cell).replace("13.5", "\"13,5\"");
        let tidied = tidy(&vec![("mechs.csv".to_owned(), sheet.into())]);
        assert_eq!(load_files::<Garage>(&borrow(&tidied)).unwrap().content.mechs["light"].name, name);
    }
}

#[test]
fn details_above_the_table_and_columns_of_notes_are_passed_over() {
    let noted =
        MECHS.replace("id,", "# Why,id,").replace("light,", "too fast,light,").replace("heavy,", ",heavy,");
    let sheet = format!("Exported,1 May\nBy,Ada\n\n{noted}");
    assert_eq!(mechs(sheet).unwrap().packed, mechs(MECHS).unwrap().packed);
}

#[test]
fn an_accent_is_the_same_as_one_letter_or_as_two() {
    let packed = |name| mechs(MECHS.replace("Kestrel", name)).unwrap().packed;
    assert_eq!(packed("Cafe\u{301}"), packed("Café"));
}

#[test]
fn tidy_toml_keeps_its_comments() {
    let text = format!("# Rules\n{RULES}");
    let saved = text.trim_end().replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(tidy(&vec![("Rules.TOML".to_owned(), saved)]), [("rules.toml".to_owned(), text.into())]);
}

#[test]
fn tidying_leaves_raw_files_and_translations_alone() {
    let files =
        ["level.csv", "locales/pt-BR.csv", "props/a.tsv"].map(|name| (name.to_owned(), b"A;B\r\n1;2".into()));
    assert_eq!(tidy_for::<Exported>(&files.to_vec()), files);
    assert_eq!(tidy(&files.to_vec())[1], files[1]);
}
