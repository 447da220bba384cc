//! The numbers and the map, as the files in `content/` give them.

mod chassis;
mod layout;
mod map;
mod rules;
mod weapons;

use std::sync::OnceLock;

use matchlock::Problems;
use matchlock::collision::{Body, Terrain};
use matchlock::math::{Vec3, max};
use serde::{Deserialize, Serialize};

pub use chassis::{Chassis, Class, Classes};
pub use map::{Base, Block, Map, Ramp, Site, Style};
pub use rules::Rules;
pub use weapons::{Homing, Weapon, WeaponKind, Weapons};

use crate::navigation::Navigation;

/// The most letters in a name that players see.
const LONGEST_NAME: usize = 24;

/// Each public field is the TOML file of its name.
///
/// The others are derived when first needed, and shared by every match. Checking the content derives both, so a
/// server never does so during a tick, and a client never derives the routes unless a bot plays it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    pub mechs: Classes,
    pub weapons: Weapons,
    pub map: Map,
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
        self.terrain().ray(from, to).is_none()
    }

    pub fn body(&self, class: Class) -> Body {
        let chassis = &self.mechs[class];
        Body::new(chassis.radius, chassis.height).with_step_height(self.rules.step_height)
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

    pub(crate) fn check(&self, problems: &mut Problems) {
        self.rules.check(problems);
        self.mechs.check(problems);
        self.weapons.check(problems);
        self.map.check(problems);
        // Walking the map needs sound numbers.
        if problems.is_empty() {
            layout::check(self, problems);
        }
    }
}

fn check_name(path: &str, name: &str, problems: &mut Problems) {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.chars().any(char::is_control) {
        let cause = format_args!("must be one line of 1 to {LONGEST_NAME} letters");
        problems.add(format_args!("{path}.name"), cause);
    }
}
