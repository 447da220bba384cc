//! `flags.toml` and `devices.toml`.

use std::collections::BTreeMap;
use std::mem::discriminant;

use matchlock_api::flags::{Flag, Rule};
use matchlock_api::services::{Devices, Leagues};
use serde_json::Value;

use super::{Check, numbered};
use crate::devices::Pattern;
use crate::text;

const MOST_FLAGS: usize = 1_000;
const MOST_RULES: usize = 100;
const MOST_PLAYERS: usize = 10_000;
const MOST_DEVICE_RULES: usize = 5_000;
const MAX_VALUE_BYTES: usize = 16 << 10;

impl Check<'_> {
    pub(super) fn flags(&mut self, flags: &BTreeMap<String, Flag>, leagues: Option<&Leagues>) {
        let tiers: Vec<_> = leagues.iter().flat_map(|it| &it.tiers).map(|tier| tier.id.as_str()).collect();
        self.at_most("flags", flags.len(), MOST_FLAGS);
        for (key, flag) in flags {
            let path = format!("flags.{key}");
            self.id(&path, key);
            self.value(format!("{path}.value"), &flag.value, flag);
            flag.off.iter().for_each(|off| self.value(format!("{path}.off"), off, flag));
            self.at_most(&format!("{path}.rules"), flag.rules.len(), MOST_RULES);
            for (path, rule) in numbered(&format!("{path}.rules"), &flag.rules) {
                self.conditions(&path, rule, &tiers);
                self.outcome(&path, rule, flag);
            }
        }
    }

    fn conditions(&mut self, path: &str, rule: &Rule, tiers: &[&str]) {
        if rule.min_version.zip(rule.max_version).is_some_and(|(least, most)| least > most) {
            self.problems.add(format_args!("{path}.max_version"), "is below `min_version`");
        }
        self.problems.require_within(
            format_args!("{path}.percent"),
            rule.percent.unwrap_or(0.0),
            0.0..=100.0,
        );
        for (path, tier) in numbered(&format!("{path}.leagues"), rule.leagues.as_deref().unwrap_or_default())
        {
            self.one_of(path, tier, tiers);
        }
        let players = rule.players.as_deref().unwrap_or_default();
        self.at_most(&format!("{path}.players"), players.len(), MOST_PLAYERS);
        for (path, id) in numbered(&format!("{path}.players"), players) {
            if id.trim().len() != 16 || text::player_id(id.trim()).is_err() {
                self.problems.add(path, "must be a player's id, of 16 hexadecimal digits");
            }
        }
    }

    fn outcome(&mut self, path: &str, rule: &Rule, flag: &Flag) {
        if rule.value.is_some() == rule.variants.values().any(|variant| variant.weight > 0) {
            self.problems.add(path, "must have either a `value`, or `variants` of which one has a weight");
        }
        rule.value.iter().for_each(|value| self.value(format!("{path}.value"), value, flag));
        for (name, variant) in &rule.variants {
            self.id(&format!("{path}.variants.{name}"), name);
            self.value(format!("{path}.variants.{name}.value"), &variant.value, flag);
        }
    }

    fn value(&mut self, path: String, value: &Value, Flag { value: usual, .. }: &Flag) {
        if discriminant(value) != discriminant(usual) || usual.is_i64() && !value.is_i64() {
            self.problems.add(
                path,
                format_args!("must have the type of the flag's own value, {:.40}", usual.to_string()),
            );
        } else if value.to_string().len() > MAX_VALUE_BYTES {
            self.problems.add(path, format_args!("may have {MAX_VALUE_BYTES} bytes as JSON"));
        }
    }

    pub(super) fn devices(&mut self, Devices { rules, fps, .. }: &Devices) {
        self.cap("devices", *fps);
        self.at_most("devices.rules", rules.len(), MOST_DEVICE_RULES);
        for (path, rule) in numbered("devices.rules", rules) {
            let patterns = [("models", &rule.models), ("gpus", &rule.gpus)];
            let patterns: Vec<_> =
                patterns.iter().flat_map(|(key, list)| numbered(&format!("{path}.{key}"), list)).collect();
            if patterns.is_empty() || (rule.tier, rule.fps, rule.off.len()) == (None, None, 0) {
                self.problems.add(&path, "must name `models` or `gpus`, and give a `tier`, `fps` or `off`");
            }
            for (path, _) in patterns.iter().filter(|(_, text)| Pattern::parse(text).is_none()) {
                self.problems.add(path, "must be part of a name, such as `Mali-G52` or `Adreno 500..599`");
            }
            numbered(&format!("{path}.off"), &rule.off)
                .iter()
                .for_each(|(path, feature)| self.id(path, feature));
            self.cap(&path, rule.fps);
        }
    }

    fn cap(&mut self, path: &str, fps: Option<u32>) {
        if !matches!(fps, None | Some(30 | 60)) {
            self.problems.add(format_args!("{path}.fps"), "must be 30 or 60");
        }
    }

    fn id(&mut self, path: &str, id: &str) {
        if !text::is_id(id) {
            self.problems.add(path, text::ID_RULE);
        }
    }
}
