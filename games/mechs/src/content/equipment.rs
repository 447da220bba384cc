//! `equipment.toml`: what the items of a loadout do.

use std::collections::BTreeMap;

use matchlock::{Equipped, Loadout, Problems, Replicate};
use serde::{Deserialize, Serialize};

use super::check_count;
use crate::{Class, HANGAR_BAYS};

/// The slots of a loadout, by bay.
const BAYS: [&str; HANGAR_BAYS] = ["bay1", "bay2", "bay3"];
const MODULES: [&str; HANGAR_BAYS] = ["module1", "module2", "module3"];

const MOST_LEVELS: usize = 100;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Equipment {
    /// By item.
    pub mechs: BTreeMap<String, Class>,
    /// Of a mech, from level 1.
    pub levels: Vec<Bonus>,
    /// By item, and then from level 1.
    pub modules: BTreeMap<String, Vec<Bonus>>,
}

/// Percentages on top of a class's own numbers.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Replicate, Serialize, Deserialize)]
#[serde(default)]
pub struct Bonus {
    pub health: u8,
    pub speed: u8,
    pub damage: u8,
}

/// A mech as it stands in its bay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct Fit {
    pub class: Class,
    /// From 1.
    pub level: u8,
    /// That of its level and that of its module together.
    pub bonus: Bonus,
}

impl Fit {
    pub fn stock(class: Class) -> Self {
        Self { class, level: 1, bonus: Bonus::default() }
    }
}

impl Bonus {
    pub fn raise_health(self, base: u16) -> u16 {
        (u32::from(base) * (100 + u32::from(self.health)) / 100).try_into().unwrap_or(u16::MAX)
    }

    pub fn raise_speed(self, base: f32) -> f32 {
        base * (1.0 + f32::from(self.speed) * 0.01)
    }

    pub fn raise_damage(self, base: f32) -> f32 {
        base * (1.0 + f32::from(self.damage) * 0.01)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            health: self.health + other.health,
            speed: self.speed + other.speed,
            damage: self.damage + other.damage,
        }
    }
}

impl Equipment {
    /// The mech in a bay. Where the loadout has none that is known, it is one of the `stock` class.
    pub fn fit(&self, loadout: &Loadout, bay: usize, stock: Class) -> Fit {
        let mech = loadout.get(BAYS[bay]).and_then(|mech| {
            let (level, bonus) = grade(&self.levels, mech);
            Some(Fit { class: *self.mechs.get(&mech.item)?, level, bonus })
        });
        let module = loadout.get(MODULES[bay]).and_then(|it| Some(grade(self.modules.get(&it.item)?, it).1));
        let mech = mech.unwrap_or(Fit::stock(stock));
        Fit { bonus: mech.bonus.plus(module.unwrap_or_default()), ..mech }
    }

    /// The bay that a match begins in.
    pub fn first_bay(loadout: &Loadout) -> usize {
        BAYS.iter().position(|&slot| loadout.pick() == Some(slot)).unwrap_or(0)
    }

    pub fn accepts(&self, slot: &str, item: &str) -> bool {
        (BAYS.contains(&slot) && self.mechs.contains_key(item))
            || (MODULES.contains(&slot) && self.modules.contains_key(item))
    }

    pub(super) fn check(&self, problems: &mut Problems) {
        check_levels("equipment.levels", &self.levels, problems);
        for (item, levels) in &self.modules {
            check_levels(&format!("equipment.modules.{item}"), levels, problems);
        }
    }
}

/// An item's level and its bonus. One past the last that the content has counts as the last.
fn grade(levels: &[Bonus], item: &Equipped) -> (u8, Bonus) {
    let level = (item.level as usize).clamp(1, levels.len());
    (level as u8, levels[level - 1])
}

fn check_levels(path: &str, levels: &[Bonus], problems: &mut Problems) {
    check_count(path, levels.len(), 1..=MOST_LEVELS, problems);
    for (index, &Bonus { health, speed, damage }) in levels.iter().enumerate() {
        for (key, percent) in [("health", health), ("speed", speed), ("damage", damage)] {
            problems.require_within(format_args!("{path}[{index}].{key}"), percent, 0..=100);
        }
    }
}
