//! The game's content files, to edit and load.

use std::sync::Arc;

use matchlock::content::{ContentError, load_files};
use mechs::{Content, Mechs};

pub struct Files(Vec<(&'static str, String)>);

impl Files {
    pub fn shipped() -> Self {
        let files = [
            ("map.toml", include_str!("../../content/map.toml")),
            ("mechs.toml", include_str!("../../content/mechs.toml")),
            ("rules.toml", include_str!("../../content/rules.toml")),
            ("tutorial.toml", include_str!("../../content/tutorial.toml")),
            ("waves.toml", include_str!("../../content/waves.toml")),
            ("weapons.toml", include_str!("../../content/weapons.toml")),
            ("equipment.toml", include_str!("../../content/equipment.toml")),
            ("abilities/bulwark.toml", include_str!("../../content/abilities/bulwark.toml")),
            ("abilities/dash.toml", include_str!("../../content/abilities/dash.toml")),
            ("abilities/jammer.toml", include_str!("../../content/abilities/jammer.toml")),
            ("abilities/leap.toml", include_str!("../../content/abilities/leap.toml")),
            ("abilities/recall.toml", include_str!("../../content/abilities/recall.toml")),
        ];
        Self(files.map(|(name, text)| (name, text.to_owned())).into())
    }

    /// Two against two on the proving ground, with no chance in any shot.
    pub fn range() -> Self {
        let mut files = Self::shipped().set("team_size", "2").set("spread", "0").set("critical_chance", "0");
        files.0[0].1 = include_str!("range.toml").to_owned();
        files.set("beacon", r#""Field""#)
    }

    /// Gives a key this value, in every file and table that has it.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        let start = format!("{key} = ");
        assert!(self.0.iter().any(|(_, text)| text.contains(&start)), "no file has `{key}`");
        for (_, text) in &mut self.0 {
            let edit =
                |line: &str| if line.starts_with(&start) { format!("{start}{value}") } else { line.into() };
            *text = text.lines().map(edit).collect::<Vec<_>>().join("\n");
        }
        self
    }

    pub fn replace(mut self, old: &str, new: &str) -> Self {
        let (_, text) = self.0.iter_mut().find(|(_, text)| text.contains(old)).expect("a file has the text");
        *text = text.replacen(old, new, 1);
        self
    }

    pub fn with_file(mut self, name: &'static str, text: &str) -> Self {
        self.0.push((name, text.to_owned()));
        self
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, file: &str, number: usize) -> &str {
        let (_, text) = self.0.iter().find(|(name, _)| *name == file).expect("the game has the file");
        text.lines().nth(number - 1).expect("the file has the line")
    }

    pub fn load(&self) -> Result<Arc<Content>, ContentError> {
        let files: Vec<_> = self.0.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
        Ok(load_files::<Mechs>(&files)?.content)
    }
}
