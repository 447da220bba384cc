//! `waves.toml`: the co-operative mode.

use matchlock::Problems;
use serde::{Deserialize, Serialize};

use super::{Map, check_count};
use crate::Class;

/// Times are in seconds.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Waves {
    pub squad_size: u8,
    /// The number of enemy seats. The rest of a wave waits for a free one.
    pub enemies_at_once: u8,
    pub time_limit: f32,
    /// From one enemy's arrival to the next.
    pub arrival_interval: f32,
    /// The share of its full health that each of the squad's mechs gets back after a wave.
    pub repair: f32,
    pub waves: Vec<Wave>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Wave {
    /// From the fall of the wave before it.
    pub pause: f32,
    /// The name of the beacon that it marches on.
    pub beacon: String,
    /// In the order of their arrival.
    pub mechs: Vec<Class>,
    /// Multiplies the damage that it deals.
    pub firepower: f32,
    /// Divides the damage that it takes.
    pub armour: f32,
}

impl Waves {
    pub(super) fn check(&self, map: &Map, problems: &mut Problems) {
        problems.require_within("waves.squad_size", self.squad_size, 1..=32);
        problems.require_within("waves.enemies_at_once", self.enemies_at_once, 1..=32);
        problems.require_within("waves.time_limit", self.time_limit, 1.0..=7200.0);
        problems.require_within("waves.arrival_interval", self.arrival_interval, 0.0..=60.0);
        problems.require_within("waves.repair", self.repair, 0.0..=1.0);
        check_count("waves.waves", self.waves.len(), 1..=100, problems);
        for (index, wave) in self.waves.iter().enumerate() {
            let path = format!("waves.waves[{index}]");
            problems.require_within(format_args!("{path}.pause"), wave.pause, 0.0..=120.0);
            problems.require_within(format_args!("{path}.firepower"), wave.firepower, 0.1..=10.0);
            problems.require_within(format_args!("{path}.armour"), wave.armour, 0.1..=10.0);
            check_count(&format!("{path}.mechs"), wave.mechs.len(), 1..=100, problems);
            map.check_beacon(&format!("{path}.beacon"), &wave.beacon, problems);
        }
    }
}
