//! Each chart's rows, for one group.
//!
//! A query adds up each day by itself, in the order of its table, and the days are put together here.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use matchlock_api::analytics::{DailyPlayers, FunnelStep, Performance, Retention, WinRate};
use matchlock_api::boot::Tier;
use matchlock_store::Json;

use super::comparing::{IN_GROUP, Slice};
use super::day::Day;
use super::pseudonym::DAYS_FOLLOWED;
use super::tallies::{Steps, Sums};
use crate::catalog::Listing;
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::text;

const MAX_DEVICES: usize = 50;

/// Whether a player had any event of the group on a day.
fn was_in_group(pseudonym: &str, day: &str) -> String {
    format!(
        "(?5 IS NULL OR EXISTS (SELECT 1 FROM analytics_days AS days
            WHERE days.game = ?1 AND days.day = {day} AND days.pseudonym = {pseudonym} AND {IN_GROUP}))"
    )
}

/// Those of the group whose first day is among its days.
fn newcomers() -> String {
    let is_theirs = was_in_group("id", "first_day");
    format!("analytics_pseudonyms WHERE game = ?1 AND first_day BETWEEN ?2 AND ?3 AND {is_theirs}")
}

pub fn daily_players(tx: &Tx, slice: &Slice) -> Result<Vec<DailyPlayers>> {
    let counts = |sql: String| slice.rows::<(Day, u32)>(tx, &sql, &[]).map(BTreeMap::from_iter);
    let all = counts(format!(
        "SELECT day, count(DISTINCT pseudonym) FROM analytics_days
        WHERE game = ?1 AND day BETWEEN ?2 AND ?3 AND {IN_GROUP} GROUP BY day"
    ))?;
    let new = counts(format!("SELECT first_day, count(*) FROM {} GROUP BY first_day", newcomers()))?;
    let row = |day: Day| {
        let [players, new_players] = [&all, &new].map(|counts| counts.get(&day).map_or(0, |&it| it.into()));
        DailyPlayers { day: day.to_string(), players, new_players }
    };
    Ok((slice.days.from.0..=slice.days.to.0).map(Day).map(row).collect())
}

pub fn retention(tx: &Tx, slice: &Slice) -> Result<Vec<Retention>> {
    let sql =
        format!("SELECT first_day, returned, count(*) FROM {} GROUP BY first_day, returned", newcomers());
    let cohorts: Vec<(Day, i64, u32)> = slice.rows(tx, &sql, &[])?;
    let row = |days_after: u32| {
        let mut row = Retention { days_after, players: 0, returned: 0 };
        let last_cohort = Day(Day::of(tx.now).0 - 1 - i64::from(days_after));
        for &(_, returned, count) in cohorts.iter().filter(|(first_day, ..)| *first_day <= last_cohort) {
            row.players += u64::from(count);
            row.returned += if (returned >> days_after) & 1 == 1 { count.into() } else { 0 };
        }
        row
    };
    Ok((1..=DAYS_FOLLOWED).map(row).collect())
}

pub fn funnel(tx: &Tx, slice: &Slice) -> Result<Vec<FunnelStep>> {
    let sql = format!(
        "SELECT steps, count(*) FROM analytics_tutorials AS begun
        WHERE game = ?1 AND day BETWEEN ?2 AND ?3 AND {} GROUP BY day, steps",
        was_in_group("begun.pseudonym", "begun.day")
    );
    let (mut names, mut furthest) = (BTreeMap::<_, BTreeMap<_, u64>>::new(), BTreeMap::<_, u64>::new());
    for (Json(steps), players) in slice.rows::<(Json<Steps>, u32)>(tx, &sql, &[])? {
        *furthest.entry(steps.keys().copied().max().unwrap_or_default()).or_default() += u64::from(players);
        for (step, name) in steps {
            *names.entry(step).or_default().entry(name).or_default() += u64::from(players);
        }
    }
    let row = |(step, names): (u32, BTreeMap<String, u64>)| FunnelStep {
        step,
        name: names.into_iter().min_by_key(|&(_, players)| Reverse(players)).unwrap_or_default().0,
        players: furthest.range(step..).map(|(_, players)| players).sum(),
    };
    Ok(names.into_iter().map(row).collect())
}

/// One that the game has, or that it had in a match that is still counted.
pub fn find_mode(tx: &Tx, game: &Listing, asked: &str) -> Result<String> {
    let (asked, modes) = (asked.trim(), Vec::from_iter(game.balance.modes.iter().map(|it| &*it.name)));
    if let Some(mode) = modes.iter().find(|mode| mode.eq_ignore_ascii_case(asked)) {
        return Ok((*mode).to_owned());
    }
    let sql = "SELECT mode FROM analytics_results WHERE game = ?1 AND lower(mode) = lower(?2) LIMIT 1";
    tx.first(sql, &[&game.name, &asked])?.ok_or_else(|| {
        let (asked, modes) = (text::excerpt(asked), modes.join(", "));
        Problem::missing(format!("the game has no mode `{asked}`: it has {modes}"))
    })
}

pub fn win_rates(tx: &Tx, slice: &Slice, mode: Option<&str>) -> Result<Vec<WinRate>> {
    let sql = format!(
        "SELECT unit, map, CAST(sum(matches) AS BIGINT), CAST(sum(wins) AS BIGINT), CAST(sum(draws) AS BIGINT)
        FROM analytics_results
        WHERE game = ?1 AND day BETWEEN ?2 AND ?3 AND {IN_GROUP} AND (?6 IS NULL OR mode = ?6)
        GROUP BY day, unit, map"
    );
    let mut rows = BTreeMap::new();
    for (unit, map, matches, wins, draws) in
        slice.rows::<(String, String, u32, u32, u32)>(tx, &sql, &[&mode])?
    {
        let row = rows.entry((unit, map)).or_insert_with_key(|(unit, map)| {
            let [unit, map] = [unit, map].map(|name| Some(name.clone()).filter(|name| !name.is_empty()));
            WinRate { unit, map, matches: 0, wins: 0, draws: 0 }
        });
        row.matches += u64::from(matches);
        row.wins += u64::from(wins);
        row.draws += u64::from(draws);
    }
    Ok(rows.into_values().collect())
}

pub fn performance(tx: &Tx, slice: &Slice) -> Result<Vec<Performance>> {
    let sql = format!(
        "SELECT device, tier, CAST(sum(samples) AS BIGINT), sum(fps), CAST(sum(slow) AS BIGINT),
            CAST(sum(delay_samples) AS BIGINT), sum(delay), CAST(sum(laggy) AS BIGINT)
        FROM analytics_samples WHERE game = ?1 AND day BETWEEN ?2 AND ?3 AND {IN_GROUP}
        GROUP BY day, device, tier"
    );
    type Tiers = BTreeMap<Tier, Sums>;
    let (mut all, mut devices) = (Tiers::new(), BTreeMap::<String, Tiers>::new());
    for (device, Json(tier), samples, fps, slow, delay_samples, delay, laggy) in slice.rows(tx, &sql, &[])? {
        for tiers in [&mut all, devices.entry(device).or_default()] {
            tiers.entry(tier).or_default().add(Sums { samples, fps, slow, delay_samples, delay, laggy });
        }
    }
    let mut devices = Vec::from_iter(devices);
    devices.sort_by_key(|(_, tiers)| Reverse(tiers.values().map(|sums| sums.samples).sum::<i64>()));
    let commonest = devices.into_iter().take(MAX_DEVICES).map(|(device, tiers)| (Some(device), tiers));
    let rows = [(None, all)].into_iter().chain(commonest).flat_map(|(device, tiers)| {
        tiers.into_iter().map(move |(tier, sums)| Performance {
            device: device.clone(),
            tier,
            samples: sums.samples.cast_unsigned(),
            fps: sums.fps / sums.samples as f64,
            slow: sums.slow.cast_unsigned(),
            delay_samples: sums.delay_samples.cast_unsigned(),
            delay_ms: (sums.delay_samples > 0).then(|| sums.delay / sums.delay_samples as f64),
            laggy: sums.laggy.cast_unsigned(),
        })
    });
    Ok(rows.collect())
}
