//! The release and the variants that a player had, by which charts are compared.

use std::collections::BTreeMap;

use matchlock_api::analytics::{Comparisons, ListComparisons, SeenRelease};
use matchlock_store::Json;
use serde::{Deserialize, Serialize};

use super::day::Day;
use crate::context::Tx;
use crate::http::Admin;
use crate::problem::Result;

/// An event keeps so many of its player's variants, by the order of their flags' keys.
pub const MAX_VARIANTS: usize = 64;

/// What a release is listed under, where a variant has its flag's key.
pub const RELEASE: &str = "";

#[derive(Clone, Serialize, Deserialize)]
pub struct Exposure {
    pub game: String,
    pub release: Option<String>,
    pub variants: BTreeMap<String, String>,
}

impl Exposure {
    pub fn id(&self) -> i64 {
        let hash = blake3::hash(&serde_json::to_vec(self).expect("it is plain data"));
        i64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
    }

    /// Without what the game neither has nor had, so that a client cannot make up things to compare.
    pub fn vetted(&self, tx: &Tx) -> Result<Self> {
        if tx.exists("SELECT 1 FROM analytics_exposures WHERE id = ?1", &[&self.id()])? {
            return Ok(self.clone());
        }
        let listings: Vec<_> = tx.context.catalog.listings().filter(|it| it.name == self.game).collect();
        let mut vetted = Self { game: self.game.clone(), release: None, variants: BTreeMap::new() };
        if let Some(id) = &self.release
            && (listings.iter().any(|it| it.release.id() == id) || was_seen(tx, &self.game, RELEASE, id)?)
        {
            vetted.release = Some(id.clone());
        }
        for (key, variant) in self.variants.iter().filter(|(key, _)| *key != RELEASE) {
            let mut rules = listings.iter().filter_map(|it| it.flags.get(key)).flat_map(|flag| &flag.rules);
            if rules.any(|rule| rule.variants.contains_key(variant))
                || was_seen(tx, &self.game, key, variant)?
            {
                vetted.variants.insert(key.clone(), variant.clone());
            }
        }
        Ok(vetted)
    }

    /// Notes that an event of this day has it, and returns its id.
    pub fn note(&self, tx: &Tx, day: Day) -> Result<i64> {
        let id = self.id();
        match tx.first::<(Day, Day)>(
            "SELECT first_day, last_day FROM analytics_exposures WHERE id = ?1",
            &[&id],
        )? {
            Some((first, last)) if (first..=last).contains(&day) => {}
            Some((first, last)) => {
                let sql = "UPDATE analytics_exposures SET first_day = ?2, last_day = ?3 WHERE id = ?1";
                tx.run(sql, &[&id, &first.min(day), &last.max(day)])?;
            }
            None => {
                tx.run("INSERT INTO analytics_exposures VALUES (?1, ?2, ?3, ?3)", &[&id, &Json(self), &day])?;
                let variants = self.variants.iter().map(|(key, variant)| (key.as_str(), variant));
                for (flag, value) in self.release.iter().map(|id| (RELEASE, id)).chain(variants) {
                    let sql = "INSERT INTO analytics_labels VALUES (?1, ?2, ?3, ?4)";
                    tx.run(sql, &[&self.game, &flag, value, &id])?;
                }
            }
        }
        Ok(id)
    }
}

pub fn was_seen(tx: &Tx, game: &str, flag: &str, value: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM analytics_labels WHERE game = ?1 AND flag = ?2 AND value = ?3 LIMIT 1";
    Ok(tx.exists(sql, &[&game, &flag, &value])?)
}

pub fn variants_of(tx: &Tx, game: &str, flag: &str) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT value FROM analytics_labels WHERE game = ?1 AND flag = ?2";
    let mut variants: Vec<String> = tx.all(sql, &[&game, &flag])?;
    variants.sort();
    Ok(variants)
}

pub fn list(tx: &Tx, Admin { game, .. }: &Admin, _: &ListComparisons) -> Result<Comparisons> {
    let oldest = Day::oldest(tx.settings(), tx.now);
    let sql = "SELECT flag, value, min(first_day), max(last_day)
        FROM analytics_labels JOIN analytics_exposures ON id = exposure
        WHERE game = ?1 AND last_day >= ?2 GROUP BY flag, value";
    let mut seen: Vec<(String, String, Day, Day)> = tx.all(sql, &[&game.name, &oldest])?;
    seen.sort();
    let (mut releases, mut experiments) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (flag, value, from, to) in seen {
        match flag.as_str() {
            RELEASE => releases.push((from, to, value)),
            _ => experiments.entry(flag).or_default().push(value),
        }
    }
    releases.sort();
    let describe = |(from, to, id): (Day, Day, String)| SeenRelease {
        id,
        from: from.max(oldest).to_string(),
        to: to.to_string(),
    };
    let releases = releases.into_iter().rev().map(describe).collect();
    Ok(Comparisons { releases, experiments, kept_from: oldest.to_string() })
}
