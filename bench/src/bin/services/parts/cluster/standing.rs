//! The matches that are under way throughout. One is really played to its end, and its players begin another. SQL
//! then copies that match and those players, with all that the first match left them.

use std::time::Duration;

use matchlock_bench::Result;
use matchlock_protocol::admission::MatchId;

use super::crowd::Crowd;
use super::fleet::Fleet;
use super::nodes::Nodes;
use super::{SEATS, until};

/// Each with the column that names a player, and any that names the running match.
const TABLES: [(&str, &str, &str); 16] = [
    ("players", "id", ""),
    ("progress", "player", ""),
    ("statistics", "player", ""),
    ("achievements", "player", ""),
    ("history", "player", ""),
    ("wallets", "player", ""),
    ("ledger", "player", ""),
    ("inventory", "player", ""),
    ("pushes", "player", ""),
    ("ratings", "player", ""),
    ("scores", "player", ""),
    ("standings", "player", ""),
    ("seats", "player", "match_id"),
    ("replay_players", "player", "replay"),
    ("matches", "", "id"),
    ("replays", "", "id"),
];

/// Returns the hosts, once all have registered. The matchmaker is left stopped.
pub async fn seed(nodes: &mut Nodes, hosts: usize, matches: usize) -> Result<Fleet> {
    let first = Fleet::start(&nodes.server, &nodes.origin, vec![("first".to_owned(), Vec::new())])?;
    nodes.await_none("SELECT 1 - count(*) FROM hosts").await?;
    nodes.start_matchmaker()?;
    let mut dozen = Crowd::sign_in(&nodes.server, 0..SEATS).await?;
    for match_time in [Some(Duration::from_secs(1)), None] {
        until("the first result", || first.is_at_rest()).await?;
        first.end_after(match_time);
        dozen.play(&nodes.server, usize::from(u16::MAX)).await?;
    }
    nodes.stop_matchmaker()?;

    // The copies are older than the match itself, and than any that follows.
    let lowest = nodes.number("SELECT min(id) FROM replays").await? - matches as i64;
    for table in TABLES {
        copy(nodes, table, lowest, hosts, matches).await?;
    }
    first.leave().await?;
    nodes.run(vec!["ANALYZE".to_owned()]).await?;

    let own =
        |host: usize| (host..matches).step_by(hosts).map(|it| MatchId(lowest.cast_unsigned() + it as u64));
    let hosts_and_matches = (0..hosts).map(|host| (format!("host-{host}"), own(host).collect())).collect();
    let fleet = Fleet::start(&nodes.server, &nodes.origin, hosts_and_matches)?;
    until("the hosts' heartbeats", || fleet.tally().beats >= 2 * hosts).await?;
    Ok(fleet)
}

/// The copies' ids are spread evenly, so that real players fall among them in every index.
async fn copy(
    nodes: &Nodes,
    (table, player, id): (&'static str, &str, &str),
    lowest: i64,
    hosts: usize,
    matches: usize,
) -> Result {
    let sql = "SELECT CAST(column_name AS TEXT) FROM information_schema.columns
        WHERE table_schema = current_schema() AND table_name = ?1 ORDER BY ordinal_position";
    let columns: Vec<String> = nodes.database.read(move |tx| tx.all(sql, &[&table])).await?;
    let stride = i64::MAX / (matches * SEATS + 1) as i64;
    let value = |column: &String| match column.as_str() {
        name if name == player => format!("(copy * {SEATS} + model.place + 1) * {stride}"),
        name if name == id => format!("{lowest} + copy"),
        "host" => format!("'host-' || copy % {hosts}"),
        name => format!("model.{name}"),
    };
    let running = "(SELECT id FROM matches WHERE host = 'first')";
    let mut model = match player {
        "" => format!("SELECT * FROM {table} WHERE TRUE"),
        _ => format!(
            "SELECT it.*, own.seat AS place FROM seats AS own JOIN {table} AS it ON it.{player} = own.player
             WHERE own.match_id = {running}"
        ),
    };
    if !id.is_empty() {
        model = format!("SELECT * FROM ({model}) AS rows WHERE {id} = {running}");
    }
    let values = columns.iter().map(value).collect::<Vec<_>>().join(", ");
    let insert = format!(
        "WITH model AS MATERIALIZED ({model}) INSERT INTO {table}
         SELECT {values} FROM generate_series(CAST(0 AS BIGINT), {matches} - 1) AS copy, model"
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
