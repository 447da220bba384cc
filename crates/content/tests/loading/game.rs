//! A game whose content has one of everything.

use std::collections::BTreeMap;

use matchlock_content::{ContentError, Loaded, load_files};
use matchlock_core::{Game, Problems, RawFile};
use serde::{Deserialize, Serialize};

pub const RULES: &str = "\
title = \"Café\"
lives = 3
gravity = 9.8
";

pub const UNITS: &str = "\
[[kinds]]
speed = 4
size = [1, 2]
attack = \"melee\"

[[kinds]]
speed = 2.5
size = [3, 4]
attack = { ranged = { reach = 30 } }
flies = true

[prices]
scout = 10
";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    pub units: Units,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub title: String,
    pub lives: u8,
    pub gravity: f32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Units {
    pub kinds: Vec<Kind>,
    pub prices: BTreeMap<String, u32>,
    pub orders: Option<Orders>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    pub speed: f32,
    pub size: [u8; 2],
    pub attack: Attack,
    pub flies: Option<bool>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    Melee,
    Ranged { reach: u16 },
}

/// Nests without end.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders(Vec<Orders>);

macro_rules! game {
    ($name:ident, $content:ty $(, $check:item)?) => {
        pub struct $name;

        impl matchlock_core::Game for $name {
            const NAME: &'static str = "test";

            type Content = $content;
            type World = ();
            type Input = ();
            type Event = ();

            fn modes(_: &$content) -> Vec<matchlock_core::Mode> {
                vec![matchlock_core::Mode::new("solo", [1])]
            }

            fn start(_: &matchlock_core::Setup<Self>) {}

            fn step(_: &mut (), _: &mut matchlock_core::Step<Self>) {}

            fn outcome(_: &(), _: &matchlock_core::Moment<Self>) -> Option<matchlock_core::Outcome> {
                None
            }

            $($check)?
        }
    };
}

pub(crate) use game;

/// Its content may be a folder.
#[derive(Serialize, Deserialize)]
pub struct Modes {
    pub modes: BTreeMap<String, Rules>,
}

/// Most of it is not TOML.
#[derive(Serialize, Deserialize)]
pub struct Art {
    pub rules: Rules,
    pub level: RawFile,
    pub sky: Option<RawFile>,
    #[serde(default)]
    pub props: BTreeMap<String, RawFile>,
}

game!(
    Exported,
    Art,
    fn check(art: &Art, problems: &mut Problems) {
        if art.level.bytes().is_empty() {
            problems.add("level", "is empty");
        }
        for (name, _) in art.props.iter().filter(|(_, prop)| prop.bytes().is_empty()) {
            problems.add(format_args!("props.{name}.mesh"), "has no triangles");
        }
    }
);
game!(Bare, ());
game!(Varied, Modes);
game!(
    Skirmish,
    Content,
    fn check(content: &Content, problems: &mut Problems) {
        problems.require_within("rules.lives", content.rules.lives, 1..=9);
        for (index, kind) in content.units.kinds.iter().enumerate() {
            problems.require_within(format_args!("units.kinds[{index}].speed"), kind.speed, 0.0..=10.0);
            if kind.speed > 8.0 && kind.flies.is_none() {
                problems.add(format_args!("units.kinds[{index}].flies"), "must be given for a fast unit");
            }
        }
    }
);

pub fn load(rules: impl AsRef<[u8]>, units: impl AsRef<[u8]>) -> Result<Loaded<Skirmish>, ContentError> {
    load_files(&[("rules.toml", rules.as_ref()), ("units.toml", units.as_ref())])
}

pub fn clean() -> Loaded<Skirmish> {
    load(RULES, UNITS).unwrap()
}

#[track_caller]
pub fn refusal<G: Game>(result: Result<Loaded<G>, ContentError>) -> String {
    result.err().expect("the content is refused").to_string()
}

/// What is said when `old` becomes `new`, in whichever file has it.
#[track_caller]
pub fn refusal_of_edit(old: &str, new: &str) -> String {
    refusal(load(RULES.replacen(old, new, 1), UNITS.replacen(old, new, 1)))
}
