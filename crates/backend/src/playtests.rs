//! Runs of scenarios, as `matchlock scenario run --server` reports them.

mod files;

use std::collections::BTreeSet;
use std::time::Duration;

use matchlock_api::playtests::{
    GetPlaytest, LONGEST_LABEL, ListPlaytests, MAX_SCENARIOS, Playtest, PlaytestSummary, Playtests,
    ReportPlaytest, ScenarioResult, ScenarioVerdict,
};
use matchlock_store::Json;

use crate::clock::DAY;
use crate::context::Tx;
use crate::http::Admin;
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::service::Service;
use crate::text;

const LIFETIME: Duration = DAY.saturating_mul(30);
const MOST_KEPT: u32 = 100;
const LONGEST_GAME: usize = 64;
const LONGEST_SERIES: usize = 240;

pub const SERVICE: Service = Service {
    name: "playtests",
    migrations: &[include_str!("playtests/1.sql")],
    routes: |routes| {
        routes.add(report);
        routes.add(list);
        routes.add(describe);
        routes.add_task(files::put);
        routes.add_task(files::get);
    },
    records: &[],
    sweep: |tx| {
        Ok(tx.run("DELETE FROM playtests WHERE id < ?1", &[&(tx.now - LIFETIME).as_id()]).map(drop)?)
    },
};

fn report(
    tx: &Tx,
    admin: &Admin,
    ReportPlaytest { label, scenarios }: &ReportPlaytest,
) -> Result<PlaytestSummary> {
    if !(1..=MAX_SCENARIOS).contains(&scenarios.len()) {
        return Err(Problem::invalid(format!("a run has from 1 to {MAX_SCENARIOS} scenarios")));
    }
    scenarios.iter().try_for_each(check)?;
    let games = scenarios.iter().map(|it| text::tidy("a game's name", Some(&it.game), LONGEST_GAME));
    let id = tx.next_id("playtests")?;
    let summary = PlaytestSummary {
        id: id.to_string(),
        label: text::tidy("a label", label.as_deref(), LONGEST_LABEL)?.unwrap_or_default(),
        operator: admin.operator.name.clone(),
        reported_at: tx.now.seconds(),
        games: games.collect::<Result<BTreeSet<_>>>()?.into_iter().flatten().collect(),
        passed: ScenarioVerdict::Passed.among(scenarios),
        failed: ScenarioVerdict::Failed.among(scenarios),
        not_run: ScenarioVerdict::NotRun.among(scenarios),
        seconds: scenarios.iter().map(|scenario| scenario.seconds).sum(),
    };
    tx.run("INSERT INTO playtests VALUES (?1, ?2, ?3)", &[&id, &Json(&summary), &Json(scenarios)])?;
    files::expect(tx, id, &scenarios.iter().flat_map(ScenarioResult::files).collect::<Vec<_>>())?;
    let sql = "DELETE FROM playtests WHERE id NOT IN (SELECT id FROM playtests ORDER BY id DESC LIMIT ?1)";
    tx.run(sql, &[&MOST_KEPT])?;
    Ok(summary)
}

fn check(scenario: &ScenarioResult) -> Result {
    if !(0.0..=DAY.as_secs_f64()).contains(&scenario.seconds) {
        return Err(Problem::invalid("a scenario's `seconds` must be from 0 to a day"));
    }
    if scenario.frames.as_ref().is_some_and(|frames| frames.series.len() > LONGEST_SERIES) {
        return Err(Problem::invalid(format!("a `series` may have {LONGEST_SERIES} times")));
    }
    Ok(())
}

fn list(tx: &Tx, _: &Admin, call: &ListPlaytests) -> Result<Playtests> {
    let page = Page::new(call.limit, &call.cursor)?;
    let sql = "SELECT id, summary FROM playtests WHERE id < ?1 ORDER BY id DESC LIMIT ?2";
    let mut rows: Vec<(i64, Json<PlaytestSummary>)> = tx.all(sql, &[&page.below(), &page.rows()])?;
    let next_cursor = page.cut(&mut rows, |(id, _)| *id);
    Ok(Playtests { runs: rows.into_iter().map(|(_, Json(summary))| summary).collect(), next_cursor })
}

fn describe(tx: &Tx, _: &Admin, GetPlaytest { id }: &GetPlaytest) -> Result<Playtest> {
    let id = id_of(id)?;
    let (Json(summary), Json(scenarios)) =
        tx.first("SELECT summary, scenarios FROM playtests WHERE id = ?1", &[&id])?.ok_or_else(missing)?;
    Ok(Playtest { summary, scenarios, files: files::arrived(tx, id)? })
}

fn id_of(text: &str) -> Result<i64> {
    text.trim().parse().map_err(|_| missing())
}

fn missing() -> Problem {
    Problem::missing(format!(
        "there is no such run: the newest {MOST_KEPT} are kept, for {}",
        text::span(LIFETIME)
    ))
}
