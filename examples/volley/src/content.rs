//! The files in `content/`.

use std::collections::BTreeMap;

use matchlock::Problems;
use matchlock::ability::Abilities;
use serde::{Deserialize, Serialize};

use crate::Volley;

#[derive(Serialize, Deserialize)]
pub struct Content {
    pub balance: Balance,
    pub abilities: Abilities<Volley>,
}

#[derive(Serialize, Deserialize)]
pub struct Balance {
    pub goal: u8,
    pub court: Court,
    pub ball: Flight,
    pub player: Body,
    /// What an item adds to the jump at each of its levels, by its id in the shop.
    pub shoes: BTreeMap<String, Vec<f32>>,
}

#[derive(Serialize, Deserialize)]
pub struct Court {
    pub half_width: f32,
    pub net_height: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Flight {
    pub radius: f32,
    pub gravity: f32,
    pub hang_time: f32,
    pub spike_speed: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub speed: f32,
    pub grip: f32,
    pub jump: f32,
    pub gravity: f32,
    pub reach: f32,
    pub ability: String,
}

impl Content {
    pub(crate) fn check(&self, problems: &mut Problems) {
        let Balance { goal, court, ball, player, .. } = &self.balance;
        self.abilities.check("abilities", problems);
        self.abilities.require("balance.player.ability", &player.ability, problems);
        problems.require_within("balance.goal", *goal, 1..=99);
        problems.require_within("balance.court.half_width", court.half_width, 5.0..=20.0);
        problems.require_within("balance.court.net_height", court.net_height, 1.0..=5.0);
        problems.require_within("balance.ball.radius", ball.radius, 0.1..=1.0);
        problems.require_within("balance.ball.hang_time", ball.hang_time, 0.5..=5.0);
        problems.require_within("balance.player.reach", player.reach, 0.3..=3.0);
        problems.require_within("balance.ball.gravity", ball.gravity, 1.0..=50.0);
        problems.require_within("balance.ball.spike_speed", ball.spike_speed, 5.0..=30.0);
        problems.require_within("balance.player.gravity", player.gravity, 1.0..=50.0);
        if ball.gravity * ball.hang_time * ball.hang_time / 8.0 < court.net_height {
            problems.add("balance.ball.hang_time", "is too short for a lob to clear the net");
        }
    }
}
