//! The numbers and the map, as the files in `content/` give them.

mod chassis;
mod map;
mod rules;
mod weapons;

use matchlock::Problems;
use serde::{Deserialize, Serialize};

pub use chassis::{Chassis, Class, Classes};
pub use map::{Base, Block, Map, Ramp, Site, Style};
pub use rules::Rules;
pub use weapons::{Homing, Weapon, WeaponKind, Weapons};

/// Each field is the TOML file of its name.
#[derive(Debug, Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    pub mechs: Classes,
    pub weapons: Weapons,
    pub map: Map,
}

impl Content {
    pub(crate) fn check(&self, problems: &mut Problems) {
        self.rules.check(problems);
        self.mechs.check(problems);
        self.weapons.check(problems);
    }
}
