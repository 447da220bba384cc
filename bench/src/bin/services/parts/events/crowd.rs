//! A month of players, and what their clients send.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::parts::tickets::exponential;

pub const DAYS: usize = 30;

const DEVICES: usize = 400;
const TUTORIAL: [&str; 7] = ["Walk", "Aim", "Fire", "Ability", "Beacon", "Respawn", "Done"];

/// Of a player's visits, in days since their first.
const MEAN_AGE: f64 = 6.0;

pub struct Crowd {
    pub players: usize,
    /// That of the month's first half, and that of its second.
    releases: [String; 2],
    has_played: Vec<bool>,
    random: Rng,
    sent: u64,
}

/// Two, so that each release comes with six sets of variants.
pub fn experiments() -> Value {
    let flag = |variants: &[&str]| {
        let variants = Value::from_iter(variants.iter().map(|&name| (name, json!({ "value": name }))));
        json!({ "value": "", "rules": [{ "variants": variants }] })
    };
    json!({ "hints": flag(&["few", "many"]), "shop": flag(&["grid", "list", "shelf"]) })
}

impl Crowd {
    pub fn new(players: usize, releases: [String; 2]) -> Self {
        Self { players, releases, has_played: vec![false; players], random: Rng::with_seed(1), sent: 0 }
    }

    /// A player, and the JSON of a visit of theirs at this share of the month. Players arrive evenly through it.
    pub fn visit(&mut self, share: f64, events: usize) -> (usize, Vec<u8>) {
        let arrival =
            (share - MEAN_AGE * exponential(&mut self.random) / DAYS as f64).rem_euclid(share.max(0.01));
        let player = ((arrival * self.players as f64) as usize).min(self.players - 1);
        // A few models are common, and most are rare.
        let mut traits = Rng::with_seed(player as u64);
        let device = (traits.f64().powi(3) * DEVICES as f64) as usize;
        let tier = ["uld", "ld", "hd"][(device + usize::from(traits.u8(..10) == 0)) % 3];
        let (hints, shop) =
            (["few", "many"][traits.usize(..2)], ["grid", "list", "shelf"][traits.usize(..3)]);
        let is_new = !std::mem::replace(&mut self.has_played[player], true);
        let steps = if is_new { self.random.usize(1..20).min(TUTORIAL.len()) } else { 0 };

        let random = &mut self.random;
        let event = |index: usize| {
            let (name, data) = match index {
                0 if events > 1 => ("session_start", r#""platform":"android""#.to_owned()),
                step @ 1.. if step <= steps => {
                    ("tutorial_step", format!(r#""step":{step},"name":"{}""#, TUTORIAL[step - 1]))
                }
                _ if events == 1 || random.bool() => {
                    let (fps, delay) = (20.0 + 40.0 * random.f64(), 20.0 + 60.0 * exponential(random));
                    let data = format!(
                        r#""device":"Model {device}","tier":"{tier}","fps":{fps:.1},"delay_ms":{delay:.0}"#
                    );
                    ("performance", data)
                }
                _ => ("screen_opened", format!(r#""screen":"hangar","seconds":{}"#, random.u8(..))),
            };
            format!(r#"{{"name":"{name}","at":{},"data":{{{data}}}}}"#, 1_800_000_000 + index)
        };
        let events = Vec::from_iter((0..events).map(event)).join(",");
        let age = ((1.0 - share) * (DAYS - 1) as f64).round() as u64 * 86_400;
        let (sent_at, release) = (1_800_000_200 + age, &self.releases[usize::from(share >= 0.5)]);
        self.sent += 1;
        let body = format!(
            r#"{{"stream":"{:016x}","first":0,"sent_at":{sent_at},"release":"{release}","platform":"android",
            "variants":{{"hints":"{hints}","shop":"{shop}"}},"events":[{events}]}}"#,
            Rng::with_seed(self.sent).u64(..),
        );
        (player, body.into_bytes())
    }
}
