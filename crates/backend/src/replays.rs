//! The catalogue of replays. A match is in it from the start: its file is read from the host's spool, after a delay,
//! until the host delivers it to the blob store.

mod download;
mod heatmap;
mod query;
mod retention;
mod search;
mod shelf;

use std::sync::Arc;

use axum::routing::get;
use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_protocol::hosting::Recording;
use matchlock_replay::Replay;
use matchlock_store::{Error, Json, Transaction};

pub use self::retention::{delete_expired, hold};
pub use self::shelf::Shelf;
use crate::clock::Time;
use crate::context::{Context, Tx, unblock};
use crate::matches::Plan;
use crate::problem::{Problem, Result};
use crate::service::Service;

/// The kinds of highlight by which one replay can be found.
const MAX_KINDS: usize = 64;

const RECENT_MATCHES: u32 = 20;

pub const SERVICE: Service = Service {
    name: "replays",
    migrations: &[include_str!("replays/1.sql")],
    routes: |routes| {
        routes.add_task(search::search);
        routes.add_task(search::describe);
        routes.add_task(heatmap::draw);
        routes.plain("/v1/replays/{id}/file", get(download::file));
        routes.plain("/v1/replays/{id}/log", get(download::log));
        retention::routes(routes);
    },
    records: &[("replays", "SELECT replay, seat, is_pinned FROM replay_players WHERE player = ?1")],
    sweep: |_| Ok(()),
};

fn blob_key(file_name: &str) -> String {
    format!("replays/{file_name}")
}

/// `players` has each one's seat and team. An outside match has no replay, so its entry has expired from the start.
/// That is there only to tell who played, and for [`newest`].
pub fn expect(tx: &Tx, plan: &Plan, seats: u32, players: &[(PlayerId, u8, u8)]) -> Result {
    let Plan { id, game, mode, queue, .. } = plan;
    tx.run(
        "INSERT INTO replays VALUES (?1, ?2, ?3, ?4, ?5, ?6, FALSE, ?7, NULL, 0, ?8)",
        &[
            id,
            &game.rules,
            &mode.name,
            &mode.map,
            &seats,
            &queue.is_none(),
            &game.is_outside,
            &game.release.id(),
        ],
    )?;
    for (player, seat, team) in players {
        tx.run("INSERT INTO replay_players VALUES (?1, ?2, ?3, ?4, FALSE)", &[player, id, seat, team])?;
    }
    Ok(())
}

/// Of all matches, since each is in the catalogue from the start.
pub fn newest(sql: &Transaction) -> std::result::Result<Option<MatchId>, Error> {
    sql.one("SELECT max(id) FROM replays", &[])
}

/// Whether any replay was played with this release.
pub fn need(tx: &Tx, release: &str) -> Result<bool> {
    Ok(tx.exists("SELECT 1 FROM replays WHERE release = ?1 LIMIT 1", &[&release])?)
}

pub fn has_played(tx: &Tx, id: MatchId, player: PlayerId) -> Result<bool> {
    Ok(tx.exists("SELECT 1 FROM replay_players WHERE player = ?1 AND replay = ?2", &[&player, &id])?)
}

/// The player's seat in a match that has a replay.
pub fn seat_of(tx: &Tx, id: MatchId, player: PlayerId) -> Result<Option<u8>> {
    let sql = "SELECT seat FROM replay_players JOIN replays ON id = replay
        WHERE player = ?1 AND replay = ?2 AND NOT is_expired";
    Ok(tx.first(sql, &[&player, &id])?)
}

/// Each with the match and when it began, the latest first.
pub fn recent_team_mates(tx: &Tx, player: PlayerId) -> Result<Vec<(PlayerId, MatchId, Time)>> {
    let sql = "SELECT mate.player, own.replay
        FROM (SELECT replay, team FROM replay_players WHERE player = ?1 ORDER BY replay DESC LIMIT ?2) AS own
        JOIN replay_players AS mate ON mate.replay = own.replay AND mate.team = own.team
        WHERE mate.player <> ?1 ORDER BY own.replay DESC, mate.seat";
    let rows: Vec<(_, MatchId)> = tx.all(sql, &[&player, &RECENT_MATCHES])?;
    Ok(rows.into_iter().map(|(mate, id)| (mate, id, Time::of_id(id.0.cast_signed()))).collect())
}

pub fn forget(tx: &Tx, id: MatchId) -> Result {
    Ok(tx.run("DELETE FROM replays WHERE id = ?1", &[&id]).map(drop)?)
}

/// The files are stored before the catalogue names them. Taking the same ones again changes nothing.
pub async fn take_in(context: &Arc<Context>, Recording { id, replay, log }: Recording) -> Result {
    let sql = "SELECT 1 FROM replays WHERE id = ?1 AND footage IS NULL";
    if !context.read(move |tx| Ok(tx.exists(sql, &[&id])?)).await? {
        return Ok(());
    }
    let blobs = context.settings.blobs.clone();
    let store = move || {
        let mut footage = None;
        // The replay is last, so that it is the one described if it can be read.
        for (name, bytes) in [(id.log_file(), log), (id.replay_file(), replay)] {
            let Some(bytes) = bytes else { continue };
            blobs.put(&blob_key(&name), &bytes)?;
            let size = bytes.len() as u64;
            match Replay::from_bytes(bytes) {
                Ok(replay) => footage = Some(shelf::footage(&replay, size, None)),
                Err(cause) => tracing::warn!(match_id = %id, %cause, "a replay cannot be read"),
            }
        }
        Ok::<_, std::io::Error>(footage)
    };
    let stored = unblock(store)
        .await?
        .map_err(|cause| Problem::unavailable(format!("the blob store failed: {cause}")));
    // One that cannot be read stays unlisted, until it expires.
    let Some(footage) = stored? else { return Ok(()) };
    let work = move |tx: &Tx| {
        if tx.run(
            "UPDATE replays SET footage = ?2 WHERE id = ?1 AND footage IS NULL",
            &[&id, &Json(&footage)],
        )? == 1
        {
            for kind in footage.highlight_kinds.iter().take(MAX_KINDS) {
                tx.run("INSERT INTO replay_highlights VALUES (?1, ?2)", &[&id, kind])?;
            }
        }
        Ok(())
    };
    context.write(work).await
}
