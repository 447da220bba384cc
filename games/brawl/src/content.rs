//! The numbers, the skills and the map, as the files in `content/` give them.

mod charms;
mod map;
mod rules;
mod shots;
mod skills;

use std::ops::RangeInclusive;

use matchlock::Problems;
use matchlock::ability::Abilities;
use serde::{Deserialize, Serialize};

pub use charms::{Charm, Charms};
pub use map::{CELLS, Disc, LARGEST_BODY, Map, Plot};
pub use rules::{Eating, Gifts, Hiding, Kills, Level, Meal, RingPlan, Rules, Stage, Strike};
pub use shots::{Flight, ShotKind, Shots};
pub use skills::{Aim, Purpose, RANKS, Skill, Skills};

use crate::Brawl;

/// Each field is the TOML file of its name, or the folder.
#[derive(Debug, Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    pub skills: Skills,
    pub shots: Shots,
    pub charms: Charms,
    pub abilities: Abilities<Brawl>,
    pub map: Map,
}

impl Content {
    pub(crate) fn check(&self, problems: &mut Problems) {
        self.rules.check(self.map.radius, problems);
        self.skills.check(&self.abilities, problems);
        self.shots.check(problems);
        self.charms.check(problems);
        self.abilities.check("abilities", problems);
        self.map.check(problems);
    }
}

fn check_count(path: &str, count: usize, allowed: RangeInclusive<usize>, problems: &mut Problems) {
    if !allowed.contains(&count) {
        let (least, most) = allowed.into_inner();
        problems.add(path, format_args!("has {count} items, but must have from {least} to {most}"));
    }
}
