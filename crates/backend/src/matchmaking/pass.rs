//! One pass over every queue: read the tickets, search, find hosts, and form the matches.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use matchlock_api::services::Queue;
use matchlock_core::Mode;

use super::tickets::{self, Pool};
use super::{Candidate, LONGEST_WAIT, dismissals, find_matches, is_free_for_all};
use crate::catalog::Listing;
use crate::clock::Time;
use crate::context::{Context, Tx, unblock};
use crate::hosts::{self, Coverage, NO_ROOM};
use crate::matches::{self, Plan};
use crate::problem::{Problem, Result};

/// Of matches that are formed at once, and so share a commit.
const BATCH: usize = 32;

/// From one pool in one pass. Seating takes far longer than searching, and matches whose picks are over must not wait.
const MOST_MATCHES: usize = 256;

/// The code of a match that was not formed, since one of its tickets was cancelled first.
const LOST_RACE: &str = "lost_race";

/// What waiting players are told of their pool: how many they are, and whether they lack a host.
type Findings = BTreeMap<Pool, (u32, bool)>;

#[derive(Default)]
struct Waiting {
    ids: Vec<i64>,
    candidates: Vec<Candidate>,
    longest: Duration,
}

impl Waiting {
    /// A release may have made parties smaller since they queued.
    fn take_larger_than(&mut self, limit: u8) -> Vec<i64> {
        let mut sizes = self.candidates.iter().map(|candidate| candidate.size);
        let taken = self.ids.extract_if(.., |_| sizes.next() > Some(limit)).collect();
        self.candidates.retain(|candidate| candidate.size <= limit);
        taken
    }
}

pub async fn pass(context: &Arc<Context>) -> Result {
    let (pools, stale, told) = context.read(read).await?;
    let (mut pools, mut findings) = (Vec::from_iter(pools), Findings::new());
    // Where hosts are short of room, it goes to the pool with the longest wait.
    pools.sort_by_key(|(_, waiting)| Reverse(waiting.longest));
    for (pool, waiting) in pools {
        if let Some(finding) = match_pool(context, &pool, waiting).await? {
            findings.insert(pool, finding);
        }
    }
    if stale.is_empty() && findings == told {
        return Ok(());
    }
    let work = move |tx: &Tx| {
        stale.iter().try_for_each(|&ticket| tickets::remove(tx, ticket))?;
        tx.run("DELETE FROM pools", &[])?;
        for (Pool { game, queue, region, version }, (players, lacks_host)) in &findings {
            tx.run(
                "INSERT INTO pools VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                &[game, queue, region, version, players, lacks_host],
            )?;
        }
        Ok(())
    };
    context.write(work).await
}

/// `None` if the server no longer offers what the pool's players asked for.
pub fn find_queue(context: &Context, pool: &Pool) -> Option<(Arc<Listing>, Queue, Mode)> {
    let (game, _) = context.catalog.for_client(Some(&pool.game), Some(pool.version)).ok()?;
    // Outside hosts come and go, and a ticket waits for the next.
    if !game.is_outside {
        let coverage = Coverage::of_own(&context.settings, &game);
        coverage.region(Some(&pool.region)).and(coverage.version(Some(pool.version))).ok()?;
    }
    let queue = game.queue(Some(&pool.queue)).ok()?.clone();
    let mode = game.balance.hosted_mode(Some(&queue.mode)).ok()?.clone();
    Some((game, queue, mode))
}

/// The tickets that wait in each pool, those that are to be cancelled, and what the last pass found.
fn read(tx: &Tx) -> Result<(BTreeMap<Pool, Waiting>, Vec<i64>, Findings)> {
    let sql =
        "SELECT game, queue, region, version, id, size, rating, queued FROM tickets WHERE match_id IS NULL";
    let (mut pools, mut stale) = (BTreeMap::<_, Waiting>::new(), Vec::new());
    for (game, queue, region, version, id, size, rating, queued) in
        tx.all::<(_, _, _, _, _, _, _, Time)>(sql, &[])?
    {
        let waited = tx.now.since(queued);
        if waited > LONGEST_WAIT {
            stale.push(id);
            continue;
        }
        let waiting = pools.entry(Pool { game, queue, region, version }).or_default();
        waiting.ids.push(id);
        waiting.longest = waiting.longest.max(waited);
        waiting.candidates.push(Candidate { size, rating, waited: waited.as_secs_f64() });
    }
    for (pool, mut waiting) in std::mem::take(&mut pools) {
        match find_queue(tx.context, &pool) {
            Some((game, queue, mode)) if Coverage::of(tx, &game)?.version(Some(pool.version)).is_ok() => {
                stale.extend(waiting.take_larger_than(tickets::party_limit(&queue, &mode.teams)));
                pools.insert(pool, waiting);
            }
            _ => stale.extend(waiting.ids),
        }
    }
    let told =
        tx.all("SELECT game, queue, region, version, players, lacks_host FROM pools", &[])?.into_iter();
    let told = told.map(|(game, queue, region, version, players, lacks)| {
        (Pool { game, queue, region, version }, (players, lacks))
    });
    Ok((pools, stale, told.collect()))
}

/// Returns how many players are left, if any are, and whether for want of a host.
async fn match_pool(
    context: &Arc<Context>,
    pool: &Pool,
    Waiting { ids, candidates, .. }: Waiting,
) -> Result<Option<(u32, bool)>> {
    let Some((game, queue, mode)) = find_queue(context, pool) else { return Ok(None) };
    let mut players: u32 = candidates.iter().map(|candidate| u32::from(candidate.size)).sum();
    let (teams, rules) = (mode.teams.clone(), queue.clone());
    let mut lineups = unblock(move || find_matches(&candidates, &teams, &rules)).await?;
    lineups.truncate(MOST_MATCHES);

    let (pick_time, mut lacks_host) = (Duration::from_secs_f64(queue.pick_time), false);
    for lineups in lineups.chunks(BATCH) {
        let mut forming = Vec::new();
        for lineup in lineups {
            let id = matches::new_id(context);
            let Ok(host) = hosts::reserve(context, id, (&game, pool.version), &pool.region, pick_time).await
            else {
                lacks_host = true;
                break;
            };
            let (balance, queue) = (game.balance.clone(), Some(queue.clone()));
            let plan = Plan { id, host, game: game.clone(), balance, mode: mode.clone(), queue, pick_time };
            let teams: Vec<Vec<_>> =
                lineup.teams.iter().map(|team| team.iter().map(|&index| ids[index]).collect()).collect();
            forming.push(seat_or_release(context, plan, teams));
        }
        players -= join_all(forming).await.into_iter().sum::<u32>();
        if lacks_host {
            break;
        }
    }
    Ok((players > 0).then_some((players, lacks_host)))
}

/// Returns how many it seated.
async fn seat_or_release(context: &Arc<Context>, plan: Plan, teams: Vec<Vec<i64>>) -> u32 {
    let (host, id) = (plan.host.clone(), plan.id);
    match context.write(move |tx| form(tx, &plan, &teams)).await {
        Ok(0) => {}
        Ok(seated) => return seated,
        Err(problem) if matches!(problem.code, Some(LOST_RACE | NO_ROOM)) => {}
        Err(problem) => tracing::warn!(cause = ?problem.detail, "a match was not formed"),
    }
    context.settings.release(&host, id).await;
    0
}

/// Returns how many it seated. If any ticket has gone or is dismissed, the others are left as they were.
fn form(tx: &Tx, plan: &Plan, teams: &[Vec<i64>]) -> Result<u32> {
    let vetted = teams.iter().flatten().map(|&ticket| dismissals::vet(tx, plan, ticket));
    if vetted.collect::<Result<Vec<_>>>()?.contains(&false) {
        return Ok(0);
    }
    let mut players = Vec::new();
    for (team, ticket) in
        (0..).zip(teams).flat_map(|(team, tickets)| tickets.iter().map(move |it| (team, it)))
    {
        if tx
            .run("UPDATE tickets SET match_id = ?2 WHERE id = ?1 AND match_id IS NULL", &[ticket, &plan.id])?
            == 0
        {
            return Err(Problem::conflict("a ticket was cancelled").code(LOST_RACE));
        }
        for player in tickets::holders(tx, *ticket)? {
            players
                .push((player, if is_free_for_all(&plan.mode.teams) { players.len() as u8 } else { team }));
        }
    }
    matches::form(tx, plan, &players).map(|()| players.len() as u32)
}
