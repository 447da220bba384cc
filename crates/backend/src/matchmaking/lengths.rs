//! How many wait in each queue, for how long they have, and how many rooms they would fill.

use std::collections::BTreeMap;

use matchlock_api::cluster::PoolDemand;
use matchlock_api::operations::QueueStatus;
use matchlock_store::Json;

use super::pass::find_queue;
use super::seating::Finding;
use super::tickets::Pool;
use crate::clock::Time;
use crate::context::Tx;
use crate::hosts::Coverage;
use crate::problem::Result;

/// A game, a queue and a region.
type Place = (String, String, String);

/// Those in which nobody waits too.
pub fn queues(tx: &Tx) -> Result<Vec<QueueStatus>> {
    let mut queues = BTreeMap::<Place, QueueStatus>::new();
    for game in tx.context.catalog.games().iter() {
        for region in Coverage::of(tx, game)?.regions {
            for queue in &game.services.matchmaking.queues {
                queues.entry((game.name.to_owned(), queue.id.clone(), region.name.clone())).or_default();
            }
        }
    }
    let sql = "SELECT game, queue, region, CAST(sum(size) AS BIGINT), CAST(sum(size * (?1 - queued)) AS BIGINT), min(queued)
        FROM tickets WHERE match_id IS NULL GROUP BY game, queue, region";
    for (game, queue, region, players, waited, first) in
        tx.all::<(_, _, _, u32, i64, Time)>(sql, &[&tx.now])?
    {
        let status = queues.entry((game, queue, region)).or_default();
        status.players = players;
        status.mean_wait_seconds = waited.max(0) as f64 / 1000.0 / f64::from(players);
        status.longest_wait_seconds = tx.now.since(first).as_secs_f64();
    }
    for (game, queue, region, Json(Finding { lacks_host, .. })) in
        tx.all("SELECT game, queue, region, finding FROM findings", &[])?
    {
        queues.entry((game, queue, region)).and_modify(|it| it.lacks_host |= lacks_host && it.players > 0);
    }
    let named = |((game, queue, region), status)| QueueStatus { game, queue, region, ..status };
    Ok(queues.into_iter().map(named).collect())
}

/// What each queue's tickets ask of the hosts in their nearest region. A test realm's count for its game.
pub fn demand(tx: &Tx) -> Result<Vec<PoolDemand>> {
    let sql = "SELECT game, queue, version, region, CAST(sum(size) AS BIGINT) FROM tickets
        WHERE match_id IS NULL GROUP BY game, queue, version, region";
    let demand = |(game, queue, version, region, players_waiting): (_, _, _, _, u32)| {
        let (game, _, mode) = find_queue(tx.context, &Pool { game, queue, version })?;
        let rooms_wanted = players_waiting.div_ceil(mode.teams.iter().copied().map(u32::from).sum());
        let game = game.rules.to_owned();
        Some(PoolDemand { game, version, region, players_waiting, rooms_wanted, ..PoolDemand::default() })
    };
    Ok(tx.all(sql, &[])?.into_iter().filter_map(demand).collect())
}
