//! Replays are deleted after a time, unless they are pinned.

use std::sync::Arc;

use futures_util::stream::{self, StreamExt};
use matchlock_api::Done;
use matchlock_api::admin::{KeepReplay, ReleaseReplay};
use matchlock_api::replays::{PinReplay, UnpinReplay};
use matchlock_protocol::admission::MatchId;

use super::{Origin, search};
use crate::clock::{DAY, Time};
use crate::context::{Context, Tx};
use crate::http::{Admin, Player, Routes, Viewer};
use crate::problem::{Problem, Result};
use crate::text;

const MAX_PINS: u32 = 50;
const BATCH: u32 = 200;
const AT_ONCE: usize = 16;

pub fn routes(routes: &mut Routes) {
    routes.add(|tx, me: &Player, PinReplay { id }| pin(tx, me, id, true));
    routes.add(|tx, me: &Player, UnpinReplay { id }| pin(tx, me, id, false));
    routes.add(|tx, _: &Admin, KeepReplay { id }| keep(tx, id, true));
    routes.add(|tx, _: &Admin, ReleaseReplay { id }| keep(tx, id, false));
}

fn pin(tx: &Tx, me: &Player, id: &str, is_pinned: bool) -> Result<Done> {
    let id = text::match_id(id)?;
    search::find(tx, Viewer::Player(me.id), id)?;
    let sql = "UPDATE replay_players SET is_pinned = ?3 WHERE player = ?1 AND replay = ?2";
    if tx.run(sql, &[&me.id, &id, &is_pinned])? == 0 {
        return Err(Problem::forbidden("only those who played a match can pin its replay"));
    }
    if tx.one::<u32>("SELECT count(*) FROM replay_players WHERE player = ?1 AND is_pinned", &[&me.id])?
        > MAX_PINS
    {
        return Err(Problem::conflict(format!("a player can pin {MAX_PINS} replays: unpin one first")));
    }
    Ok(Done {})
}

fn keep(tx: &Tx, id: &str, is_kept: bool) -> Result<Done> {
    let id = text::match_id(id)?;
    search::find(tx, Viewer::Admin, id)?;
    tx.run("UPDATE replays SET is_kept = ?2 WHERE id = ?1", &[&id, &is_kept])?;
    Ok(Done {})
}

/// Keeps a replay until then at least.
pub fn hold(tx: &Tx, id: MatchId, until: Time) -> Result {
    Ok(tx
        .run("UPDATE replays SET held_until = ?2 WHERE id = ?1 AND held_until < ?2", &[&id, &until])
        .map(drop)?)
}

/// Entries are marked first and deleted last. So no pin comes too late unnoticed, and a crash orphans no file.
pub async fn delete_expired(context: &Arc<Context>) -> Result {
    let mut after = MatchId(0);
    loop {
        let marked = context.write(move |tx| mark(tx, after)).await?;
        let Some(last) = marked.iter().map(|&(id, _)| id).max() else { return Ok(()) };
        let deleting = stream::iter(marked).map(|(id, is_salvaged)| delete_files(context, id, is_salvaged));
        let deleted: Vec<_> = deleting.buffer_unordered(AT_ONCE).collect().await;
        context.write(move |tx| deleted.iter().flatten().try_for_each(|&id| super::forget(tx, id))).await?;
        after = last;
    }
}

/// Returns the id if they are gone. If not, the next sweep tries again.
async fn delete_files(context: &Arc<Context>, id: MatchId, is_salvaged: bool) -> Option<MatchId> {
    let deleted =
        context.settings.blobs.run(move |blobs| Origin::of(is_salvaged).delete(blobs, id)).await.flatten();
    deleted.inspect_err(|cause| tracing::warn!(match_id = %id, %cause, "a replay was not deleted")).ok()?;
    Some(id)
}

/// One with no file may still be running, or be waiting on its host's disk, so it gets two days more.
fn mark(tx: &Tx, after: MatchId) -> Result<Vec<(MatchId, bool)>> {
    let expired = tx.now - tx.settings().retention;
    let sql = "UPDATE replays SET is_expired = TRUE WHERE id IN (
        SELECT id FROM replays
        WHERE id > ?4 AND id < ?1 AND (footage IS NOT NULL OR id < ?2) AND NOT is_kept AND held_until <= ?5
            AND NOT EXISTS (SELECT 1 FROM replay_players WHERE replay = id AND is_pinned)
        ORDER BY id LIMIT ?3
    ) RETURNING id, is_salvaged";
    Ok(tx.all(sql, &[&expired.as_id(), &(expired - DAY * 2).as_id(), &BATCH, &after, &tx.now])?)
}
