//! Sees registered hosts out: those that say so, and those that fall silent.

use std::sync::Arc;

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::remote::SILENCE;

use super::opening;
use crate::NodeRole;
use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::hosts::{self, registry};
use crate::problem::Result;

fn matches_on(tx: &Tx, host: &str) -> Result<Vec<MatchId>> {
    Ok(tx.all("SELECT id FROM matches WHERE host = ?1", &[&host])?)
}

/// Its open matches are void, and the tickets of the others go back to their queues.
pub fn remove(tx: &Tx, host: &str) -> Result {
    matches_on(tx, host)?.into_iter().try_for_each(|id| opening::give_up(tx, id))?;
    registry::delete(tx, host)?;
    let host = host.to_owned();
    tx.after_commit(move || tracing::info!(host, "host left"));
    Ok(())
}

/// Removes hosts that are silent, and voids outside matches that are long past their time limit.
///
/// Only a node that hosts could have reached all that while may judge. So every API node watches for itself, and after
/// an outage of its own or of the database it first gives each host the time to be heard again.
pub async fn void_silent(context: &Arc<Context>) -> Result {
    if !context.settings.node.has(NodeRole::Api) || context.drain.has_begun() {
        return Ok(());
    }
    let look = |tx: &Tx| {
        let overdue = tx.all("SELECT id FROM matches WHERE outside_deadline < ?1", &[&tx.now])?;
        Ok((tx.now, registry::quiet(tx)?, registry::count(tx)?, overdue))
    };
    let (now, quiet, hosts, overdue) =
        context.read(look).await.inspect_err(|_| context.fleet.note_deafness())?;
    let patience = context.fleet.patience(now, quiet.len(), hosts as usize);
    if context.fleet.note_look(now) < SILENCE {
        return Ok(());
    }
    opening::write_each(context, &overdue, opening::give_up).await?;
    for (host, seen) in quiet.into_iter().filter(|&(_, seen)| now.since(seen) > patience) {
        bury(context, host, seen).await.inspect_err(|_| context.fleet.note_deafness())?;
    }
    Ok(())
}

/// Each match has a short transaction of its own. The host goes last, so that any node can finish the work.
async fn bury(context: &Arc<Context>, host: String, seen: Time) -> Result {
    let host = Arc::<str>::from(host);
    let (listing, voiding, removing) = (host.clone(), host.clone(), host.clone());
    let is_silent = move |tx: &Tx, host: &str| registry::last_seen(tx, host).map(|last| last == Some(seen));
    let matches = context.read(move |tx| matches_on(tx, &listing)).await?;
    let void = move |tx: &Tx, id| if is_silent(tx, &voiding)? { opening::give_up(tx, id) } else { Ok(()) };
    opening::write_each(context, &matches, void).await?;
    let remove = move |tx: &Tx| is_silent(tx, &removing)?.then(|| remove(tx, &removing)).transpose();
    if context.write(remove).await?.is_some() {
        tracing::warn!(%host, matches = matches.len(), "a host fell silent, and its matches are void");
    }
    hosts::follow(context).await
}
