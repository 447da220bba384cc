//! `charms.toml`: what the one item of a loadout does.

use std::collections::BTreeMap;

use matchlock::{Problems, Seat, Setup};
use serde::{Deserialize, Serialize};

use super::check_count;
use crate::Brawl;

const SLOT: &str = "charm";

/// By item, and then from level 1.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Charms(BTreeMap<String, Vec<Charm>>);

#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub struct Charm {
    /// In percent, on top of the level's.
    pub speed: u8,
    /// Likewise.
    pub health: u8,
    /// What the fighter starts with.
    pub xp: u16,
}

impl Charm {
    /// One that the content does not know does nothing, and a level past the last counts as the last.
    #[inline]
    pub fn of(seat: Seat, setup: &Setup<Brawl>) -> Self {
        let worn = setup.loadout(seat).get(SLOT).and_then(|worn| {
            let levels = setup.content().charms.0.get(&worn.item)?;
            levels.iter().take(worn.level as usize).next_back().copied()
        });
        worn.unwrap_or_default()
    }
}

impl Charms {
    pub fn accepts(&self, slot: &str, item: &str) -> bool {
        slot == SLOT && self.0.contains_key(item)
    }

    pub(super) fn check(&self, problems: &mut Problems) {
        for (item, levels) in &self.0 {
            check_count(&format!("charms.{item}"), levels.len(), 1..=100, problems);
            for (index, charm) in levels.iter().enumerate() {
                for (key, percent) in [("speed", charm.speed), ("health", charm.health)] {
                    problems.require_within(format_args!("charms.{item}[{index}].{key}"), percent, 0..=100);
                }
            }
        }
    }
}
