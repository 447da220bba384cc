//! What each player adds to the charts on each day. It is kept by player, so that it goes with their account.

use std::collections::BTreeMap;

use matchlock_api::analytics::{PerformanceSample, TutorialStep};
use matchlock_api::boot::Tier;
use matchlock_api::profile::MatchResult;
use matchlock_store::Json;

use super::day::Day;
use super::event::Fact;
use crate::context::Tx;
use crate::problem::Result;

/// A game that is capped at 30 frames a second is not slow.
const SLOW_FPS: f64 = 25.0;
const LAGGY_MS: f64 = 150.0;

/// The name of each number.
pub type Steps = BTreeMap<u32, String>;

/// Whose events they are, and when.
pub struct Place<'a> {
    pub game: &'a str,
    pub day: Day,
    pub exposure: i64,
    pub pseudonym: i64,
}

/// Of samples of performance.
#[derive(Default, Clone, Copy)]
pub struct Sums {
    pub samples: i64,
    pub fps: f64,
    pub slow: i64,
    pub delay_samples: i64,
    pub delay: f64,
    pub laggy: i64,
}

impl Sums {
    fn of(&PerformanceSample { fps, delay_ms, .. }: &PerformanceSample) -> Self {
        let delay = delay_ms.unwrap_or_default();
        let (slow, laggy) = ((fps < SLOW_FPS).into(), (delay > LAGGY_MS).into());
        Self { samples: 1, fps, slow, delay_samples: delay_ms.is_some().into(), delay, laggy }
    }

    pub fn add(&mut self, more: Self) {
        self.samples += more.samples;
        self.fps += more.fps;
        self.slow += more.slow;
        self.delay_samples += more.delay_samples;
        self.delay += more.delay;
        self.laggy += more.laggy;
    }
}

pub fn count<'a>(tx: &Tx, place: &Place, facts: impl Iterator<Item = &'a Fact>) -> Result {
    let Place { game, day, exposure, pseudonym } = place;
    let sql = "INSERT INTO analytics_days VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING";
    tx.run(sql, &[game, day, pseudonym, exposure])?;

    let (mut steps, mut devices) = (Steps::new(), BTreeMap::<_, Sums>::new());
    for fact in facts {
        match fact {
            Fact::Step(TutorialStep { step, name }) => _ = steps.insert(*step, name.clone()),
            Fact::Sample(it) => devices.entry((it.device.as_str(), it.tier)).or_default().add(Sums::of(it)),
            Fact::Result { unit, map, mode, result } => count_result(tx, place, [unit, map, mode], *result)?,
        }
    }
    if !steps.is_empty() {
        count_steps(tx, place, steps)?;
    }
    devices.into_iter().try_for_each(|(device, sums)| count_samples(tx, place, device, sums))
}

fn count_steps(tx: &Tx, Place { game, day, pseudonym, .. }: &Place, new: Steps) -> Result {
    let sql = "DELETE FROM analytics_tutorials WHERE pseudonym = ?1 RETURNING day, steps";
    let (began, Json(mut steps)) = tx.first(sql, &[pseudonym])?.unwrap_or((*day, Json(Steps::new())));
    steps.extend(new);
    let sql = "INSERT INTO analytics_tutorials VALUES (?1, ?2, ?3, ?4)";
    Ok(tx.run(sql, &[game, &began.min(*day), pseudonym, &Json(steps)]).map(drop)?)
}

fn count_result(tx: &Tx, place: &Place, [unit, map, mode]: [&String; 3], result: MatchResult) -> Result {
    let Place { game, day, exposure, pseudonym } = place;
    let [wins, draws] = [MatchResult::Win, MatchResult::Draw].map(|it| i64::from(it == result));
    let sql = "INSERT INTO analytics_results AS old VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 1, ?8, ?9)
        ON CONFLICT (game, day, unit, map, mode, exposure, pseudonym)
        DO UPDATE SET matches = old.matches + 1, wins = old.wins + ?8, draws = old.draws + ?9";
    Ok(tx.run(sql, &[game, day, unit, map, mode, exposure, pseudonym, &wins, &draws]).map(drop)?)
}

fn count_samples(tx: &Tx, place: &Place, (device, tier): (&str, Tier), sums: Sums) -> Result {
    let Place { game, day, exposure, pseudonym } = place;
    let (Sums { samples, fps, slow, delay_samples, delay, laggy }, tier) = (&sums, &Json(tier));
    let sql =
        "INSERT INTO analytics_samples AS old VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
        ON CONFLICT (game, day, device, tier, exposure, pseudonym) DO UPDATE SET
            samples = old.samples + ?7, fps = old.fps + ?8, slow = old.slow + ?9,
            delay_samples = old.delay_samples + ?10, delay = old.delay + ?11, laggy = old.laggy + ?12";
    tx.run(
        sql,
        &[game, day, &device, tier, exposure, pseudonym, samples, fps, slow, delay_samples, delay, laggy],
    )?;
    Ok(())
}
