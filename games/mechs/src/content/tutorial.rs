//! `tutorial.toml`: the lessons, and where they take place.

use matchlock::Problems;
use matchlock::math::Vec3;
use serde::{Deserialize, Serialize};

use super::{check_count, check_line};
use crate::{Class, Content};

/// The most letters in a lesson's text.
const LONGEST_TEXT: usize = 80;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tutorial {
    /// In seconds.
    pub time_limit: f32,
    /// The class of the player's mech, and of the target.
    pub mech: Class,
    /// Where [`Task::Walk`] leads.
    pub waypoint: Vec3,
    /// Where the practice target stands.
    pub target: Vec3,
    /// The name of the beacon for [`Task::Capture`].
    pub beacon: String,
    pub lessons: Vec<Lesson>,
}

/// A task, and how it is done with each kind of controls.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lesson {
    pub task: Task,
    pub text: String,
    pub keyboard: String,
    pub touch: String,
    pub gamepad: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Walk,
    Aim,
    Fire,
    Reload,
    Missiles,
    Capture,
}

impl Task {
    pub fn needs_target(self) -> bool {
        matches!(self, Self::Aim | Self::Fire | Self::Missiles)
    }
}

impl Tutorial {
    pub(super) fn check(&self, content: &Content, problems: &mut Problems) {
        problems.require_within("tutorial.time_limit", self.time_limit, 1.0..=7200.0);
        content.map.check_beacon("tutorial.beacon", &self.beacon, problems);
        check_count("tutorial.lessons", self.lessons.len(), 1..=32, problems);
        let weapons = &content.mechs[self.mech].weapons;
        let has_missiles = weapons.iter().any(|&kind| content.weapons[kind].homing.is_some());
        for (index, Lesson { task, text, keyboard, touch, gamepad }) in self.lessons.iter().enumerate() {
            let path = format!("tutorial.lessons[{index}]");
            for (key, line) in
                [("text", text), ("keyboard", keyboard), ("touch", touch), ("gamepad", gamepad)]
            {
                check_line(&format!("{path}.{key}"), line, LONGEST_TEXT, problems);
            }
            if *task == Task::Missiles && !has_missiles {
                problems.add(format_args!("{path}.task"), "needs a `mech` that carries a homing weapon");
            }
        }
    }
}
