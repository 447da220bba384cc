//! The numbers and the map, as the files in `content/` give them.

mod chassis;
mod equipment;
mod layout;
mod map;
mod rules;
mod tutorial;
mod waves;
mod weapons;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use matchlock::ability::{Abilities, Machine};
use matchlock::collision::{Body, Terrain};
use matchlock::math::{Vec3, max};
use matchlock::{Problems, Tick};
use serde::{Deserialize, Serialize};

pub use chassis::{Chassis, Class, Classes};
pub use equipment::{Bonus, Equipment, Fit};
pub use map::{Base, Block, Map, Ramp, Site, Style};
pub use rules::Rules;
pub use tutorial::{Lesson, Task, Tutorial};
pub use waves::{Wave, Waves};
pub use weapons::{Homing, Weapon, WeaponKind, Weapons};

use crate::fog::Screens;
use crate::navigation::Navigation;
use crate::{ABILITY_SLOTS, Mechs};

/// The most letters in a name that players see.
const LONGEST_NAME: usize = 24;

/// Each public field is the TOML file of its name, or the folder.
///
/// The others are derived when first needed, and shared by every match. Checking the content derives them, so a
/// server never does so during a tick, and a client never derives the routes unless a bot plays it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    pub mechs: Classes,
    pub weapons: Weapons,
    pub equipment: Equipment,
    pub abilities: Abilities<Mechs>,
    pub map: Map,
    pub waves: Waves,
    pub tutorial: Tutorial,
    #[serde(skip)]
    screens: OnceLock<Screens>,
    #[serde(skip)]
    terrain: OnceLock<Terrain>,
    #[serde(skip)]
    navigation: OnceLock<Navigation>,
}

impl Content {
    pub fn terrain(&self) -> &Terrain {
        self.terrain.get_or_init(|| Terrain::new(self.map.solids()))
    }

    /// Whether no part of the map lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.terrain().is_clear(from, to)
    }

    pub fn body(&self, class: Class) -> Body {
        let chassis = &self.mechs[class];
        Body::new(chassis.radius, chassis.height).with_step_height(self.rules.step_height)
    }

    /// The abilities of a new mech.
    pub fn machines(&self, class: Class, tick: Tick) -> [Machine; ABILITY_SLOTS] {
        std::array::from_fn(|slot| {
            let ability = self.mechs[class].abilities.get(slot).and_then(|name| self.abilities.find(name));
            ability.map_or_else(Machine::default, |ability| Machine::new(&self.abilities, ability, tick))
        })
    }

    /// Where this fits, every mech does.
    pub(crate) fn largest_body(&self) -> Body {
        let most = |measure: fn(&Chassis) -> f32| self.mechs.all().map(measure).into_iter().fold(0.0, max);
        Body::new(most(|chassis| chassis.radius), most(|chassis| chassis.height))
            .with_step_height(self.rules.step_height)
    }

    pub(crate) fn navigation(&self) -> &Navigation {
        self.navigation.get_or_init(|| Navigation::new(self))
    }

    pub(crate) fn screens(&self) -> &Screens {
        self.screens.get_or_init(|| Screens::new(&self.map))
    }

    pub(crate) fn check(&self, problems: &mut Problems) {
        self.rules.check(problems);
        self.mechs.check(&self.abilities, problems);
        self.abilities.check("abilities", problems);
        self.weapons.check(problems);
        self.equipment.check(problems);
        self.map.check(problems);
        self.waves.check(&self.map, problems);
        self.tutorial.check(self, problems);
        // Walking the map needs sound numbers.
        if problems.is_empty() {
            layout::check(self, problems);
            self.screens();
        }
    }
}

fn check_name(path: &str, name: &str, problems: &mut Problems) {
    check_line(&format!("{path}.name"), name, LONGEST_NAME, problems);
}

fn check_line(path: &str, text: &str, longest: usize, problems: &mut Problems) {
    if text.trim().is_empty() || text.chars().count() > longest || text.chars().any(char::is_control) {
        problems.add(path, format_args!("must be one line of 1 to {longest} letters"));
    }
}

fn check_count(path: &str, count: usize, allowed: RangeInclusive<usize>, problems: &mut Problems) {
    if !allowed.contains(&count) {
        let (least, most) = allowed.into_inner();
        problems.add(path, format_args!("has {count} items, but must have from {least} to {most}"));
    }
}
