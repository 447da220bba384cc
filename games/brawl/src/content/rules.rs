//! The balance. `content/rules.toml` says what each number means.

use matchlock::Problems;
use serde::{Deserialize, Serialize};

use super::{LARGEST_BODY, check_count};
use crate::{MOST_PLAYERS, TIME_LIMIT};

/// The ring closes this many seconds before the time limit at the latest, so that it ends the match.
const LAST_STAND: f32 = 30.0;

#[derive(Debug, Serialize, Deserialize)]
pub struct Rules {
    pub players: u8,
    pub levels: Vec<Level>,
    pub strike: Strike,
    pub eating: Eating,
    pub gifts: Gifts,
    pub kills: Kills,
    pub hiding: Hiding,
    pub ring: RingPlan,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Level {
    pub xp: u16,
    pub radius: f32,
    pub health: u16,
    pub damage: f32,
    pub speed: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Strike {
    pub reach: f32,
    pub arc: f32,
    pub cooldown: f32,
    pub knockback: f32,
    pub lunge: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Eating {
    pub reach: f32,
    pub berry: Meal,
    pub melon: Meal,
    pub regrowth: f32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Meal {
    pub xp: u16,
    pub health: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Gifts {
    pub count: u8,
    pub every: f32,
    pub radius: f32,
    pub xp: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Kills {
    pub xp: u16,
    pub xp_share: f32,
    pub health_share: f32,
    pub credit: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Hiding {
    pub noticed_within: f32,
    pub exposed_for: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RingPlan {
    pub stages: Vec<Stage>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Stage {
    pub wait: f32,
    pub shrink: f32,
    pub radius: f32,
    pub damage: f32,
}

impl Rules {
    /// From 1.
    pub fn level_at(&self, xp: u16) -> u8 {
        self.levels.partition_point(|level| level.xp <= xp) as u8
    }

    pub(super) fn check(&self, island: f32, problems: &mut Problems) {
        problems.require_within("rules.players", usize::from(self.players), 2..=MOST_PLAYERS);
        problems.require_within("rules.gifts.count", self.gifts.count, 0..=32);
        let numbers = [
            ("strike.reach", self.strike.reach, 0.1..=10.0),
            ("strike.arc", self.strike.arc, 10.0..=360.0),
            ("strike.cooldown", self.strike.cooldown, 0.1..=10.0),
            ("strike.knockback", self.strike.knockback, 0.0..=50.0),
            ("strike.lunge", self.strike.lunge, 0.0..=50.0),
            ("eating.reach", self.eating.reach, 0.0..=5.0),
            ("eating.regrowth", self.eating.regrowth, 1.0..=600.0),
            ("gifts.every", self.gifts.every, 0.1..=600.0),
            ("gifts.radius", self.gifts.radius, 0.1..=LARGEST_BODY),
            ("kills.xp_share", self.kills.xp_share, 0.0..=1.0),
            ("kills.health_share", self.kills.health_share, 0.0..=1.0),
            ("kills.credit", self.kills.credit, 0.0..=60.0),
            ("hiding.noticed_within", self.hiding.noticed_within, 0.0..=50.0),
            ("hiding.exposed_for", self.hiding.exposed_for, 0.1..=60.0),
        ];
        for (key, value, range) in numbers {
            problems.require_within(format_args!("rules.{key}"), value, range);
        }
        self.check_levels(problems);
        self.ring.check(island, problems);
    }

    fn check_levels(&self, problems: &mut Problems) {
        check_count("rules.levels", self.levels.len(), 1..=50, problems);
        let mut before: Option<&Level> = None;
        for (index, level) in self.levels.iter().enumerate() {
            let path = |key: &str| format!("rules.levels[{index}].{key}");
            match before {
                None if level.xp != 0 => {
                    problems.add(path("xp"), "must be 0, since fighters start with none")
                }
                Some(before) if level.xp <= before.xp => {
                    problems.add(path("xp"), format_args!("must be above the level before's {}", before.xp));
                }
                _ => {}
            }
            problems.require_within(
                path("health"),
                level.health,
                before.map_or(1, |before| before.health)..=10_000,
            );
            problems.require_within(path("radius"), level.radius, 0.5..=LARGEST_BODY);
            problems.require_within(path("damage"), level.damage, 1.0..=1000.0);
            problems.require_within(path("speed"), level.speed, 1.0..=15.0);
            before = Some(level);
        }
    }
}

impl RingPlan {
    fn check(&self, island: f32, problems: &mut Problems) {
        check_count("rules.ring.stages", self.stages.len(), 1..=16, problems);
        let mut before = island;
        for (index, stage) in self.stages.iter().enumerate() {
            let path = |key: &str| format!("rules.ring.stages[{index}].{key}");
            problems.require_within(path("wait"), stage.wait, 0.1..=300.0);
            problems.require_within(path("shrink"), stage.shrink, 1.0..=300.0);
            problems.require_within(path("damage"), stage.damage, 0.01..=1.0);
            problems.require_within(path("radius"), stage.radius, 0.0..=before);
            if index + 1 == self.stages.len() && stage.radius > 0.0 {
                problems.add(path("radius"), "must be 0 in the last stage, so that every match ends");
            }
            before = stage.radius;
        }
        let total: f32 = self.stages.iter().map(|stage| stage.wait + stage.shrink).sum();
        let most = TIME_LIMIT.as_secs_f32() - LAST_STAND;
        if total > most {
            problems.add("rules.ring.stages", format_args!("take {total} s, but must be over in {most} s"));
        }
    }
}
