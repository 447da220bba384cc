//! Hands matches to their hosts, and notices those that a built-in host has lost.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use matchlock_core::{Loadout, Terms};
use matchlock_protocol::CloseReason;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{HostError, MatchOrder};
use matchlock_store::Json;

use super::{Match, Place, results, seats};
use crate::clock::{MINUTE, Time};
use crate::context::{Context, Tx};
use crate::problem::Result;
use crate::{catalog, hosts, matchmaking, replays};

/// Of matches that are opened, or voided, at once.
const BATCH: usize = 64;

/// In which a registered host must say that it has started a match.
const OFFER_TIME: Duration = Duration::from_secs(10);

type Answer = std::result::Result<Place, HostError>;

/// Opens each match whose picks are over. A registered host finds its own in the reply to a heartbeat.
pub async fn open_due(context: &Arc<Context>) -> Result {
    let (built_in, unwanted) = context.read(offer_due).await?;
    let mut opened = Vec::new();
    for batch in built_in.chunks(BATCH) {
        opened.extend(join_all(batch.iter().map(|&id| open(context, id))).await);
    }
    opened.push(write_each(context, &unwanted, |tx, id| take_answer(tx, id, None)).await);
    opened.into_iter().collect()
}

/// Returns those of built-in hosts, and those of others that are late or that everyone has left.
fn offer_due(tx: &Tx) -> Result<(Vec<MatchId>, Vec<MatchId>)> {
    let sql = "SELECT id, host, is_registered, picks_end, EXISTS (SELECT 1 FROM seats WHERE match_id = id AND is_held)
        FROM matches WHERE placement IS NULL AND picks_end <= ?1 ORDER BY picks_end";
    let (mut built_in, mut unwanted, mut hosts) = (Vec::new(), Vec::new(), HashSet::<String>::new());
    for (id, host, is_registered, picks_end, has_players) in
        tx.all::<(_, _, bool, Time, bool)>(sql, &[&tx.now])?
    {
        if !is_registered {
            built_in.push(id);
        } else if has_players && tx.now <= picks_end + OFFER_TIME {
            hosts.insert(host);
        } else {
            unwanted.push(id);
        }
    }
    hosts.iter().for_each(|host| hosts::ring(tx, host));
    Ok((built_in, unwanted))
}

/// How many each host has been given, and has yet to open.
pub fn awaited_by_host(tx: &Tx) -> Result<HashMap<String, u32>> {
    let mut awaited = HashMap::new();
    for host in tx.all("SELECT host FROM matches WHERE placement IS NULL ORDER BY picks_end", &[])? {
        *awaited.entry(host).or_default() += 1;
    }
    Ok(awaited)
}

/// Gives each match a transaction of its own, so that none is long and one that fails holds up no other.
pub(super) async fn write_each(
    context: &Arc<Context>,
    ids: &[MatchId],
    work: impl Fn(&Tx, MatchId) -> Result + Send + Sync + 'static,
) -> Result {
    let (work, mut results) = (Arc::new(work), Vec::new());
    for batch in ids.chunks(BATCH) {
        let each = |&id| {
            let work = work.clone();
            context.write(move |tx| work(tx, id))
        };
        results.extend(join_all(batch.iter().map(each)).await);
    }
    results.into_iter().collect()
}

/// For a match that its host does not have. One that was open is void, and the tickets of one that was not go back.
pub(super) fn give_up(tx: &Tx, id: MatchId) -> Result {
    match Match::load(tx, id)? {
        Some(found) if found.placement.is_some() => results::void_for(tx, &found, CloseReason::Lost),
        _ => take_answer(tx, id, None),
    }
}

async fn open(context: &Arc<Context>, id: MatchId) -> Result {
    let Some((host, order)) = context.read(move |tx| wanted_order(tx, id)).await? else { return Ok(()) };
    let answer = match (context.settings.host(&host), order) {
        (Some(host), Some(order)) => Some(hosts::answer(host.hosting.open(order)).await.map(Place::Room)),
        (Some(host), None) => {
            let _ = hosts::answer(host.hosting.reserve(id, Duration::ZERO)).await;
            None
        }
        (None, _) => None,
    };
    context.write(move |tx| take_answer(tx, id, answer.as_ref())).await
}

/// Its host's id, and no order if nobody is waiting for it: all have left, or the server was down in between.
fn wanted_order(tx: &Tx, id: MatchId) -> Result<Option<(String, Option<MatchOrder>)>> {
    let Some(found) = Match::load(tx, id)? else { return Ok(None) };
    let (host, is_tuned) = (found.host.clone(), found.charter.is_tuned);
    if tx.now > found.picks_end + MINUTE || seats::holders(tx, id)?.is_empty() {
        return Ok(Some((host, None)));
    }
    let tuned = if is_tuned { catalog::kept(tx, &found.charter.content.to_string())? } else { None };
    Ok(Some((host, Some(MatchOrder { tuned, ..order(tx, found)? }))))
}

/// Without its content.
pub(super) fn order(tx: &Tx, Match { id, charter, .. }: Match) -> Result<MatchOrder> {
    let mut loadouts = Vec::new();
    for occupant in seats::occupants(tx, id)? {
        loadouts.resize(occupant.seat.index(), Loadout::new());
        loadouts.push(occupant.loadout);
    }
    let (game, terms) = (catalog::rules_of(&charter.game).to_owned(), Terms { loadouts, ..charter.terms });
    Ok(MatchOrder { id, game, content: charter.content, tuned: None, terms })
}

/// Only the first counts. If the host did open it and its answer was lost, nobody comes, and the host ends it.
pub(super) fn take_answer(tx: &Tx, id: MatchId, answer: Option<&Answer>) -> Result {
    let Some(found) = Match::load(tx, id)?.filter(|found| found.placement.is_none()) else { return Ok(()) };
    let host = found.host.clone();
    if let Some(Ok(place)) = answer {
        tx.run("UPDATE matches SET placement = ?2 WHERE id = ?1", &[&id, &Json(place)])?;
        tx.after_commit(move || tracing::info!(match_id = %id, host, "match opened"));
        matchmaking::use_up(tx, id)?;
        return seats::announce(tx, id);
    }
    let refusal = answer.and_then(|answer| answer.as_ref().err());
    if let Some(cause) = refusal.cloned() {
        tx.after_commit(move || tracing::warn!(match_id = %id, host, %cause, "a match did not open"));
    }
    replays::forget(tx, id)?;
    match refusal {
        // Another try would fail the same way.
        Some(HostError::Fault) => results::void_for(tx, &found, CloseReason::Fault),
        // There is no queue to go back to.
        _ if found.charter.queue.is_none() && !seats::holders(tx, id)?.is_empty() => {
            results::void_for(tx, &found, CloseReason::Lost)
        }
        _ => matchmaking::put_back(tx, id).and_then(|()| found.delete(tx)),
    }
}

/// A built-in host that crashed has neither these matches nor their results.
pub async fn void_lost(context: &Arc<Context>) -> Result {
    // Read before the hosts are asked, so that none which opens in between is taken for lost.
    let sql = "SELECT id, host FROM matches WHERE NOT is_registered AND placement IS NOT NULL";
    let mut lost: Vec<(MatchId, String)> = context.read(move |tx| Ok(tx.all(sql, &[])?)).await?;
    for host in context.settings.built_in_hosts() {
        let has = hosts::answer(host.hosting.matches()).await.map(HashSet::<_>::from_iter);
        lost.retain(|(id, owner)| *owner != host.id || has.as_ref().is_ok_and(|has| !has.contains(id)));
    }
    write_each(context, &Vec::from_iter(lost.into_iter().map(|(id, _)| id)), give_up).await
}
