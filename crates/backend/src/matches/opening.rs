//! Hands matches to their hosts, and notices those that a host has lost.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use matchlock_core::{Loadout, Terms};
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{HostError, MatchOrder, Placement};
use matchlock_store::Json;

use super::{Match, Place, outside, results, seats};
use crate::clock::MINUTE;
use crate::context::{Context, Tx};
use crate::problem::Result;
use crate::{catalog, hosts, matchmaking, replays};

/// Of matches that are opened, or voided, at once.
const BATCH: usize = 64;

/// In which an outside host must say that it has started a match.
const OFFER_TIME: Duration = Duration::from_secs(10);

/// Opens each match whose picks are over.
pub async fn open_due(context: &Arc<Context>) -> Result {
    let sql = "SELECT id, outside_deadline IS NOT NULL FROM matches
        WHERE placement IS NULL AND picks_end <= ?1 ORDER BY picks_end";
    let due: Vec<(MatchId, bool)> = context.read(move |tx| Ok(tx.all(sql, &[&tx.now])?)).await?;
    let mut opened = Vec::new();
    for batch in due.chunks(BATCH) {
        let each = |&(id, is_outside): &(MatchId, bool)| async move {
            if is_outside { context.read(move |tx| offer(tx, id)).await } else { open(context, id).await }
        };
        opened.extend(join_all(batch.iter().map(each)).await);
    }
    opened.into_iter().collect()
}

/// An outside host finds the match in its orders.
fn offer(tx: &Tx, id: MatchId) -> Result {
    let Some(found) = Match::load(tx, id)?.filter(|found| found.placement.is_none()) else { return Ok(()) };
    if tx.now <= found.picks_end + OFFER_TIME && seats::occupants(tx, id)?.iter().any(|it| it.is_held) {
        outside::ring(tx, &found.host);
        return Ok(());
    }
    tx.require_write()?;
    give_up(tx, id)
}

/// For a match that its host does not have. One that was open is void, and the tickets of one that was not go back.
pub(super) fn give_up(tx: &Tx, id: MatchId) -> Result {
    match Match::load(tx, id)? {
        Some(found) if found.placement.is_some() => results::void(tx, &found),
        _ => take_answer(tx, id, Some(&Err(HostError::Unavailable))),
    }
}

/// Its players get their passes.
pub(super) fn mark_open(tx: &Tx, id: MatchId, place: &Place) -> Result {
    tx.run("UPDATE matches SET placement = ?2 WHERE id = ?1", &[&id, &Json(place)])?;
    matchmaking::use_up(tx, id)?;
    seats::announce(tx, id)
}

async fn open(context: &Arc<Context>, id: MatchId) -> Result {
    let Some((host, order)) = context.read(move |tx| order(tx, id)).await? else { return Ok(()) };
    let answer = match context.settings.host(&host).zip(order) {
        Some((host, order)) => Some(hosts::answer(host.hosting.open(order)).await),
        None => None,
    };
    match &answer {
        Some(Ok(_)) => tracing::info!(match_id = %id, host, "match opened"),
        Some(Err(cause)) => tracing::warn!(match_id = %id, host, %cause, "a match did not open"),
        None => context.settings.release(&host, id).await,
    }
    context.write(move |tx| take_answer(tx, id, answer.as_ref())).await
}

/// Its host's id, and no order if nobody is waiting for it: all have left, or the server was down in between.
fn order(tx: &Tx, id: MatchId) -> Result<Option<(String, Option<MatchOrder>)>> {
    let Some(Match { host, charter, picks_end, .. }) = Match::load(tx, id)? else { return Ok(None) };
    let occupants = seats::occupants(tx, id)?;
    if tx.now > picks_end + MINUTE || !occupants.iter().any(|it| it.is_held) {
        return Ok(Some((host, None)));
    }
    let mut loadouts = Vec::new();
    for occupant in occupants {
        loadouts.resize(occupant.seat.index(), Loadout::new());
        loadouts.push(occupant.loadout);
    }
    let tuned = if charter.is_tuned { catalog::kept(tx, &charter.content.to_string())? } else { None };
    let terms = Terms { loadouts, ..charter.terms };
    Ok(Some((
        host,
        Some(MatchOrder {
            id,
            game: catalog::rules_of(&charter.game).to_owned(),
            content: charter.content,
            tuned,
            terms,
        }),
    )))
}

/// If the host did open it and the reply was lost, nobody comes, and the host ends it.
fn take_answer(tx: &Tx, id: MatchId, answer: Option<&std::result::Result<Placement, HostError>>) -> Result {
    let Some(found) = Match::load(tx, id)? else { return Ok(()) };
    match answer {
        Some(Ok(placement)) => mark_open(tx, id, &Place::Room(placement.clone())),
        // Another try would fail the same way, or there is no queue to go back to.
        Some(Err(error)) if *error == HostError::Fault || found.charter.queue.is_none() => {
            replays::forget(tx, id)?;
            results::void(tx, &found)
        }
        _ => {
            replays::forget(tx, id)?;
            matchmaking::put_back(tx, id)?;
            found.delete(tx)
        }
    }
}

/// A host that crashed has neither these matches nor their results.
pub async fn void_lost(context: &Arc<Context>) -> Result {
    // Read before the hosts are asked, so that none which opens in between is taken for lost.
    let sql = "SELECT id, host FROM matches WHERE placement IS NOT NULL AND outside_deadline IS NULL";
    let mut lost: Vec<(MatchId, String)> = context.read(move |tx| Ok(tx.all(sql, &[])?)).await?;
    for host in &context.settings.hosts {
        let has = hosts::answer(host.hosting.matches()).await.map(HashSet::<_>::from_iter);
        lost.retain(|(id, owner)| *owner != host.id || has.as_ref().is_ok_and(|has| !has.contains(id)));
    }
    let void = |id| move |tx: &Tx| give_up(tx, id);
    let mut voided = Vec::new();
    for batch in lost.chunks(BATCH) {
        voided.extend(join_all(batch.iter().map(|&(id, _)| context.write(void(id)))).await);
    }
    voided.into_iter().collect()
}
