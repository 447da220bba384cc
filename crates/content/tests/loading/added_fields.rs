use serde::{Deserialize, Serialize};

use crate::game::*;

#[derive(Serialize, Deserialize)]
pub struct NewContent {
    season: Season,
    rules: NewRules,
    units: Units,
}

#[derive(Serialize, Deserialize)]
pub struct NewRules {
    weather: Vec<Season>,
    title: String,
    lives: u8,
    wind: f32,
    gravity: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Season {
    name: String,
}

game!(Newer, NewContent);

#[test]
fn an_older_client_passes_over_added_files_and_fields() {
    let rules = format!("{RULES}wind = 2.5\nweather = [{{ name = 'snow' }}]");
    let files = [("season.csv", "key,value\nname,Winter"), ("rules.toml", &rules), ("units.toml", UNITS)];
    let newer = matchlock_content::load_files::<Newer>(&files.map(|(name, text)| (name, text.as_bytes())));
    assert_eq!(rmp_serde::from_slice::<Content>(&newer.unwrap().packed).unwrap(), *clean().content);
}
