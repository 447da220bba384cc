//! The skills that fighters can learn. What each does is an action in `abilities/`.

use std::ops::Index;

use matchlock::Problems;
use matchlock::ability::Abilities;
use serde::{Deserialize, Serialize};

use super::check_count;
use crate::Brawl;

pub const RANKS: usize = 3;
const MOST_SKILLS: usize = 64;

#[derive(Debug, Serialize, Deserialize)]
pub struct Skills {
    pub list: Vec<Skill>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Skill {
    pub name: String,
    pub description: String,
    pub icon: String,
    pub colour: String,
    pub cooldown: f32,
    pub aim: Aim,
    pub range: f32,
    pub purpose: Purpose,
    /// The names of actions.
    pub ranks: [String; RANKS],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// The way that the fighter walks.
    Travel,
    /// At the nearest enemy within range.
    Enemy,
}

/// What a bot uses a skill for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Attack,
    /// An attack that is no use against a pursuer.
    Catch,
    Escape,
    Heal,
}

impl Index<u8> for Skills {
    type Output = Skill;

    /// The last for a number past them all, which a world that a client is sent may hold.
    fn index(&self, skill: u8) -> &Skill {
        &self.list[usize::from(skill).min(self.list.len() - 1)]
    }
}

impl Skills {
    pub(super) fn check(&self, abilities: &Abilities<Brawl>, problems: &mut Problems) {
        check_count("skills.list", self.list.len(), 1..=MOST_SKILLS, problems);
        for (index, skill) in self.list.iter().enumerate() {
            let path = |key: &str| format!("skills.list[{index}].{key}");
            let texts = [
                ("name", &skill.name, 16),
                ("description", &skill.description, 80),
                ("icon", &skill.icon, 24),
            ];
            for (key, text, longest) in texts {
                if text.trim().is_empty()
                    || text.chars().count() > longest
                    || text.chars().any(char::is_control)
                {
                    problems.add(path(key), format_args!("must be one line of 1 to {longest} letters"));
                }
            }
            let digits = skill.colour.strip_prefix('#').unwrap_or_default();
            if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                problems.add(path("colour"), "must be `#` and six hexadecimal digits, such as `#ff7b29`");
            }
            problems.require_within(path("cooldown"), skill.cooldown, 0.5..=120.0);
            problems.require_within(path("range"), skill.range, 0.0..=50.0);
            for (rank, action) in skill.ranks.iter().enumerate() {
                abilities.require_action(path(&format!("ranks[{rank}]")), action, problems);
            }
        }
    }
}
