//! How many wait in each queue, and for how long they have.

use std::collections::BTreeMap;

use matchlock_api::operations::QueueStatus;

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
    for place in tx.all::<Place>("SELECT game, queue, region FROM pools WHERE lacks_host", &[])? {
        queues.entry(place).and_modify(|status| status.lacks_host = status.players > 0);
    }
    let named = |((game, queue, region), status)| QueueStatus { game, queue, region, ..status };
    Ok(queues.into_iter().map(named).collect())
}
