//! Which value a flag has for whom.

use matchlock_api::flags::{Flag, Rule};
use serde_json::Value;

/// Whom a flag is asked for. A rule that needs what is unknown does not fit.
#[derive(Default, Clone)]
pub struct Subject {
    pub version: u32,
    pub platform: Option<String>,
    pub region: Option<String>,
    pub league: Option<String>,
    pub player: Option<String>,
}

pub struct Evaluation {
    pub value: Value,
    /// One of OpenFeature's.
    pub reason: &'static str,
    pub variant: Option<String>,
}

pub fn killed(flag: &Flag) -> Evaluation {
    let usual = if flag.value.is_boolean() { Value::Bool(false) } else { flag.value.clone() };
    Evaluation { value: flag.off.clone().unwrap_or(usual), reason: "DISABLED", variant: None }
}

/// `salt` names the flag, so that the same players are not first in every roll-out.
pub fn evaluate(flag: &Flag, salt: &str, subject: &Subject) -> Evaluation {
    let decided =
        flag.rules.iter().filter(|rule| fits(rule, subject)).find_map(|rule| decide(rule, salt, subject));
    decided.unwrap_or_else(|| Evaluation { value: flag.value.clone(), reason: "STATIC", variant: None })
}

fn fits(rule: &Rule, Subject { version, platform, region, league, player }: &Subject) -> bool {
    let conditions = [
        (&rule.platforms, platform),
        (&rule.regions, region),
        (&rule.leagues, league),
        (&rule.players, player),
    ];
    let is_met = |(listed, own): (&Option<Vec<String>>, &Option<String>)| {
        let is_own =
            |name: &String| own.as_ref().is_some_and(|own| own.trim().eq_ignore_ascii_case(name.trim()));
        listed.as_ref().is_none_or(|names| names.iter().any(is_own))
    };
    (rule.min_version.unwrap_or(0)..=rule.max_version.unwrap_or(u32::MAX)).contains(version)
        && conditions.into_iter().all(is_met)
}

/// Who is let in and which variant they get are drawn apart, so that a roll-out can grow and move nobody.
fn decide(rule: &Rule, salt: &str, subject: &Subject) -> Option<Evaluation> {
    let draw = |purpose| subject.player.as_ref().map(|player| share(&format!("{salt}/{purpose}/{player}")));
    let percent = rule.percent.filter(|&percent| percent < 100.0);
    if percent.is_some_and(|percent| draw("roll-out").is_none_or(|share| share * 100.0 >= percent)) {
        return None;
    }
    if let Some(value) = rule.value.clone() {
        let reason = if percent.is_some() { "SPLIT" } else { "TARGETING_MATCH" };
        return Some(Evaluation { value, reason, variant: None });
    }
    let total: f64 = rule.variants.values().map(|variant| f64::from(variant.weight)).sum();
    let mut left = draw("variant")? * total;
    let (name, variant) = rule.variants.iter().find(|(_, variant)| {
        left -= f64::from(variant.weight);
        left < 0.0
    })?;
    Some(Evaluation { value: variant.value.clone(), reason: "SPLIT", variant: Some(name.clone()) })
}

/// From 0 up to 1. A change to it would move players between variants.
fn share(text: &str) -> f64 {
    let [a, b, c, d, ..] = *blake3::hash(text.as_bytes()).as_bytes();
    f64::from(u32::from_le_bytes([a, b, c, d])) / (f64::from(u32::MAX) + 1.0)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// What each of 10,000 players gets.
    fn crowd(salt: &str, rule: Value) -> Vec<Value> {
        let flag = serde_json::from_value(json!({ "value": 0, "rules": [rule] })).unwrap();
        let subject = |player: u32| Subject { player: Some(format!("{player:016x}")), ..Subject::default() };
        (0..10_000).map(|player| evaluate(&flag, salt, &subject(player)).value).collect()
    }

    fn count(values: &[Value], wanted: i32) -> usize {
        values.iter().filter(|value| **value == wanted).count()
    }

    #[test]
    fn a_roll_out_only_adds_players_and_moves_nobody_between_variants() {
        let variants = json!({ "a": { "value": 1 }, "b": { "value": 2, "weight": 3 } });
        let mut before = vec![json!(0); 10_000];
        for percent in [0.0, 0.5, 10.0, 11.0, 50.0, 100.0] {
            let now = crowd("flag", json!({ "percent": percent, "variants": variants }));
            assert!(before.iter().zip(&now).all(|(old, new)| *old == 0 || old == new));
            let near = |count: usize, share: f64| {
                (count as f64 - share * percent * 100.0).abs() <= 15.0 * f64::sqrt(percent)
            };
            assert!(near(count(&now, 1), 0.25) && near(count(&now, 2), 0.75), "{percent}");
            before = now;
        }
    }

    #[test]
    fn two_flags_choose_their_players_apart() {
        let [one, other] = ["one", "other"].map(|salt| crowd(salt, json!({ "percent": 10, "value": 1 })));
        let both = one.iter().zip(&other).filter(|(one, other)| **one == 1 && **other == 1).count();
        assert!((60..140).contains(&both), "{both}");
    }
}
