//! The matches that are under way throughout. One match is really played, and SQL copies its players, with all that it
//! left them. SQL also writes their tickets. The matchmaker then forms each match, and a host opens it.

use std::ops::Range;
use std::time::{Duration, Instant};

use matchlock::Game;
use matchlock_bench::Result;
use mechs::Mechs;

use super::crowd::Crowd;
use super::fleet::Fleet;
use super::nodes::Nodes;
use super::{REGIONS, SEATS, Table, until};

/// Those with a player's rows, besides `players`.
const TABLES: [&str; 11] = [
    "progress",
    "statistics",
    "achievements",
    "history",
    "wallets",
    "ledger",
    "inventory",
    "pushes",
    "ratings",
    "scores",
    "standings",
];

/// The matches whose tickets are written at once.
const WAVE: usize = 240;

/// Returns the hosts, once all have registered. The matchmaker is left stopped.
pub async fn prepare(nodes: &mut Nodes, hosts: usize, matches: usize) -> Result<Fleet> {
    let first = Fleet::start(&nodes.server, &nodes.origin, vec!["first".to_owned()], 0)?;
    nodes.await_none("SELECT 1 - count(*) FROM hosts").await?;
    nodes.start_matchmaker()?;
    first.end_after(Some(Duration::from_secs(1)));
    Crowd::sign_in(&nodes.server, 0..SEATS).await?.play(&nodes.server, usize::from(u16::MAX)).await?;
    until("the first result", || first.is_at_rest()).await?;
    nodes.stop_matchmaker()?;
    first.leave().await?;

    copy(nodes, "players", "id", matches).await?;
    for table in TABLES {
        copy(nodes, table, "player", matches).await?;
    }
    nodes.run(vec!["ANALYZE".to_owned()]).await?;

    let names = (0..hosts).map(|host| format!("host-{host}")).collect();
    let fleet = Fleet::start(&nodes.server, &nodes.origin, names, matches.div_ceil(hosts))?;
    until("the hosts' heartbeats", || fleet.tally().beats >= 2 * hosts).await?;
    Ok(fleet)
}

/// Has the matchmaker form them as fast as it can, and leaves it stopped.
pub async fn form(nodes: &mut Nodes, fleet: &Fleet, matches: usize, table: &Table) -> Result {
    nodes.start_matchmaker()?;
    let (before, began) = (nodes.usage().await?, Instant::now());
    for first in (0..matches).step_by(WAVE) {
        nodes.run(tickets(first..matches.min(first + WAVE), stride(matches))).await?;
        nodes.await_none("SELECT count(*) FROM tickets WHERE match_id IS NULL").await?;
        eprint!("\r{first} of {matches} matches are formed, after {:.0?}. ", began.elapsed());
    }
    eprintln!();
    nodes.await_none("SELECT count(*) FROM tickets").await?;
    let usage = nodes.usage().await?.since(&before);
    table.row("forming and opening a standing match", matches, usage.seconds, &usage);
    let (fewest, most) = fleet.keep_running();
    eprintln!("Each host has {fewest} to {most} of them.");
    nodes.stop_matchmaker()
}

/// The copies' ids are spread evenly, so that real players fall among them in every index.
fn stride(matches: usize) -> i64 {
    i64::MAX / (matches * SEATS + 1) as i64
}

/// Each dozen is from one region, and each ticket has its player's id.
fn tickets(dozens: Range<usize>, stride: i64) -> Vec<String> {
    let numbers = format!(
        "generate_series(CAST({} AS BIGINT), {} - 1) AS number",
        dozens.start * SEATS,
        dozens.end * SEATS
    );
    let (id, game, version) = (format!("(number + 1) * {stride}"), Mechs::NAME, Mechs::VERSION);
    let region = format!("(ARRAY['{}'])[number / {SEATS} % {} + 1]", REGIONS.join("', '"), REGIONS.len());
    vec![
        format!(
            "INSERT INTO tickets (id, game, queue, region, version, size, rating, queued)
             SELECT {id}, '{game}', 'beacons', {region}, {version}, 1, 1000, extract(epoch FROM now()) * 1000
             FROM {numbers}"
        ),
        format!("INSERT INTO ticket_holders SELECT {id}, {id} FROM {numbers}"),
    ]
}

async fn copy(nodes: &Nodes, table: &'static str, player: &str, matches: usize) -> Result {
    let sql = "SELECT CAST(column_name AS TEXT) FROM information_schema.columns
        WHERE table_schema = current_schema() AND table_name = ?1 ORDER BY ordinal_position";
    let columns: Vec<String> = nodes.database.read(move |tx| tx.all(sql, &[&table])).await?;
    let value = |column: &String| match column == player {
        true => format!("(copy * {SEATS} + model.place) * {}", stride(matches)),
        false => format!("model.{column}"),
    };
    let values = columns.iter().map(value).collect::<Vec<_>>().join(", ");
    let insert = format!(
        "WITH dozen AS (SELECT player AS model_player, row_number() OVER (ORDER BY player) AS place FROM devices),
             model AS MATERIALIZED (SELECT * FROM dozen JOIN {table} AS it ON it.{player} = model_player)
         INSERT INTO {table} SELECT {values} FROM generate_series(CAST(0 AS BIGINT), {matches} - 1) AS copy, model"
    );
    // It turns off the checks of foreign keys, which would take most of the time.
    nodes.run(vec!["SET LOCAL session_replication_role = replica".to_owned(), insert]).await
}

/// No figure counts unless the standing matches still run, and every other seat was paid once.
pub async fn check(nodes: &Nodes, matches: usize, seats: usize) -> Result {
    let running = nodes.number("SELECT count(*) FROM matches").await?;
    let sql = "SELECT count(*) FROM ledger JOIN devices USING (player) WHERE reason = 'match' AND currency = 'silver'";
    let (paid, due) = (nodes.number(sql).await?, (seats + SEATS) as i64);
    if (running, paid) != (matches as i64, due) {
        return Err(
            format!("{running} of {matches} matches still run, and {paid} of {due} seats were paid").into()
        );
    }
    println!("All {running} standing matches still run, and each of the {paid} other seats was paid once.");
    Ok(())
}
