//! The numbers in `rules.toml`, and the level.

use std::sync::OnceLock;

use matchlock::{Problems, RawFile};
use serde::{Deserialize, Serialize};

use crate::level::Level;

#[derive(Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    /// `level.glb` or `level.gltf`.
    level: RawFile,
    #[serde(skip)]
    parsed: OnceLock<Result<Level, String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Rules {
    pub laps: u8,
    /// In metres a second squared.
    pub push: f32,
    pub gravity: f32,
    /// In metres.
    pub gate_radius: f32,
    pub marble_radius: f32,
    pub crate_size: f32,
}

impl Content {
    /// # Panics
    /// If the content has not passed its check.
    pub fn level(&self) -> &Level {
        self.parsed().as_ref().expect("the content was checked")
    }

    pub(crate) fn check(&self, problems: &mut Problems) {
        let rules = &self.rules;
        problems.require_within("rules.laps", rules.laps, 1..=99);
        problems.require_within("rules.push", rules.push, 1.0..=50.0);
        problems.require_within("rules.gravity", rules.gravity, 1.0..=50.0);
        problems.require_within("rules.gate_radius", rules.gate_radius, 0.5..=50.0);
        problems.require_within("rules.marble_radius", rules.marble_radius, 0.1..=5.0);
        problems.require_within("rules.crate_size", rules.crate_size, 0.1..=5.0);
        if let Err(cause) = self.parsed() {
            problems.add("level", cause);
        }
    }

    fn parsed(&self) -> &Result<Level, String> {
        self.parsed.get_or_init(|| Level::read(self.level.bytes()))
    }
}
