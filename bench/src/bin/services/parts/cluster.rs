//! An API node and a matchmaker on PostgreSQL and NATS, with simulated hosts that have many matches under way.

mod crowd;
mod fleet;
mod nodes;
mod standing;

use std::time::{Duration, Instant};

use clap::Args;
use matchlock_bench::Result;
use tokio::time::sleep;

use self::crowd::Crowd;
use self::fleet::Fleet;
use self::nodes::{Nodes, Usage};
use super::sample::Sample;

const SEATS: usize = 12;
const REGIONS: [&str; 3] = ["eu", "us", "asia"];

/// Of a match in the steady flow. Its length costs the backend nothing.
const MATCH_TIME: Duration = Duration::from_secs(5);

/// For anything that the benchmark waits for.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Args)]
#[command(next_help_heading = "For `cluster`")]
pub struct Scale {
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(3..1_000))]
    hosts: u32,

    /// Those that are under way throughout
    #[arg(long, default_value_t = 30_000, value_parser = clap::value_parser!(u32).range(..=100_000))]
    matches: u32,

    /// Matches that are played in each round
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(3..=1_500))]
    round: u32,

    /// Matches a second in the steady flow
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    rate: u32,
}

/// Prints what each piece of work costs beyond what an idle cluster does.
struct Table {
    idle: Usage,
}

pub async fn measure(scale: &Scale, size: impl Fn(usize) -> usize) -> Result {
    let [hosts, matches, round] = [scale.hosts, scale.matches, scale.round].map(|full| size(full as usize));
    // Each region has a host, and its players fill whole matches.
    let (hosts, round) = (hosts.max(REGIONS.len()), round.max(1).next_multiple_of(REGIONS.len()));
    let mut nodes = Nodes::start().await?;
    let fleet = standing::prepare(&mut nodes, hosts, matches).await?;
    println!("| Work | Count | A second | CPU for each, ms: API | Matchmaker | PostgreSQL | Rollbacks |");
    println!("|---|---|---|---|---|---|---|");
    let table = Table::at_rest(&nodes, &fleet, "a heartbeat of a host with no match").await?;
    standing::form(&mut nodes, &fleet, matches, &table).await?;

    let mut crowd = Crowd::sign_in(&nodes.server, SEATS..SEATS + round * SEATS).await?;
    // A player's first match makes rows that later ones only change.
    burst(&mut nodes, &fleet, &mut crowd, None).await?;
    let table = Table::at_rest(&nodes, &fleet, "a heartbeat, with all of those under way").await?;
    burst(&mut nodes, &fleet, &mut crowd, Some(&table)).await?;

    crowd.listen().await?;
    fleet.end_after(Some(MATCH_TIME));
    let (before, opened) = (nodes.usage().await?, fleet.tally().openings.len());
    let waits = crowd.play(&nodes.server, scale.rate as usize * SEATS).await?;
    until("the flow's results", || fleet.is_at_rest()).await?;
    let (usage, openings) = (nodes.usage().await?.since(&before), fleet.tally().openings.split_off(opened));
    table.row("a whole match in a steady flow", openings.len(), span(&openings), &usage);

    println!();
    for (step, name) in ["seat", "pass, with 2.75 s of picks"].into_iter().enumerate() {
        let waits = Sample::of_milliseconds(waits.iter().map(|wait| wait[step]));
        let [median, slow, worst] = [50, 99, 100].map(|percent| waits.percentile(percent) / 1000.0);
        println!("From ticket to {name}: p50 {median:.2} s, p99 {slow:.2} s, worst {worst:.2} s.");
    }
    let (hosts, most) = fleet.spread();
    println!("The new matches went to {hosts} hosts, and none had more than {most} of them at once.");
    let [first, next] = [nodes.scrape().await?, nodes.scrape().await?];
    println!("A scrape of the matchmaker's metrics took {first:.0?}, and the next {next:.0?}.");
    println!("{} calls of the hosts failed, and were made again.", fleet.tally().failures);
    standing::check(&nodes, matches, 3 * round * SEATS).await
}

/// Everyone queues, is seated and is paid, each step as fast as it goes. Nobody picks.
async fn burst(nodes: &mut Nodes, fleet: &Fleet, crowd: &mut Crowd, table: Option<&Table>) -> Result {
    let report =
        |name, count, seconds, usage: &Usage| table.map(|table| table.row(name, count, seconds, usage));
    nodes.stop_matchmaker()?;
    let before = nodes.usage().await?;
    crowd.queue().await?;
    let usage = nodes.usage().await?.since(&before);
    report("a ticket", crowd.len(), usage.seconds, &usage);

    nodes.start_matchmaker()?;
    let (before, opened) = (nodes.usage().await?, fleet.tally().openings.len());
    nodes.await_none("SELECT count(*) FROM tickets").await?;
    let (usage, openings) = (nodes.usage().await?.since(&before), fleet.tally().openings.split_off(opened));
    report("forming and opening a match", openings.len(), span(&openings), &usage);

    let before = nodes.usage().await?;
    fleet.end_after(Some(Duration::ZERO));
    until("the results", || fleet.is_at_rest()).await?;
    fleet.end_after(None);
    let usage = nodes.usage().await?.since(&before);
    report("settling a match", openings.len(), usage.seconds, &usage);
    Ok(())
}

async fn until(what: &str, is_done: impl Fn() -> bool) -> Result {
    let began = Instant::now();
    while !is_done() {
        if began.elapsed() > PATIENCE {
            return Err(format!("{what} did not come within {PATIENCE:?}").into());
        }
        sleep(Duration::from_millis(20)).await;
    }
    Ok(())
}

/// In seconds, from the first to the last.
fn span(times: &[Instant]) -> f64 {
    times.first().zip(times.last()).map_or(0.0, |(first, last)| (*last - *first).as_secs_f64())
}

impl Table {
    async fn at_rest(nodes: &Nodes, fleet: &Fleet, name: &str) -> Result<Self> {
        let (before, beats) = (nodes.usage().await?, fleet.tally().beats);
        sleep(Duration::from_secs(10)).await;
        let idle = nodes.usage().await?.since(&before);
        row(name, fleet.tally().beats - beats, idle.seconds, &idle);
        Ok(Self { idle })
    }

    fn row(&self, name: &str, count: usize, seconds: f64, usage: &Usage) {
        row(name, count, seconds, &usage.beyond(&self.idle));
    }
}

fn row(name: &str, count: usize, seconds: f64, usage: &Usage) {
    let [api, matchmaker, postgres] = usage.cpu.map(|cpu| cpu * 1000.0 / count as f64);
    let (rate, rollbacks) = (count as f64 / seconds, usage.rollbacks);
    println!("| {name} | {count} | {rate:.1} | {api:.2} | {matchmaker:.2} | {postgres:.2} | {rollbacks} |");
}
