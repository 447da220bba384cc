//! The catalogue of replays. A match is in it from the start: its file is read from the host's spool or from the
//! pieces that the host has uploaded, after a delay, until it is whole in the blob store.

mod download;
mod heatmap;
mod pieces;
mod query;
mod retention;
mod salvage;
mod search;
mod shelf;
mod storing;
mod upload;

use axum::routing::{get, post};
use matchlock_protocol::admission::{MatchId, PlayerId};

pub use self::retention::{delete_expired, hold};
pub use self::salvage::salvage;
pub use self::shelf::Shelf;
pub use self::storing::{Origin, describe, take_in};
use crate::clock::Time;
use crate::context::Tx;
use crate::matches::Plan;
use crate::problem::Result;
use crate::service::Service;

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
        routes.plain(matchlock_protocol::pieces::PATH, post(upload::take));
        retention::routes(routes);
    },
    records: &[("replays", "SELECT replay, seat, is_pinned FROM replay_players WHERE player = ?1")],
    sweep: |_| Ok(()),
};

/// `players` has each one's seat and team. An outside match has no replay, so its entry has expired from the start.
/// That is there only to tell who played.
pub fn expect(tx: &Tx, plan: &Plan, seats: u32, players: &[(PlayerId, u8, u8)]) -> Result {
    let Plan { id, game, mode, queue, .. } = plan;
    tx.run(
        "INSERT INTO replays VALUES (?1, ?2, ?3, ?4, ?5, ?6, FALSE, ?7, NULL, 0, ?8, ?9, FALSE)",
        &[
            id,
            &game.rules,
            &mode.name,
            &mode.map,
            &seats,
            &queue.is_none(),
            &game.is_outside,
            &game.release.id(),
            &plan.host.id,
        ],
    )?;
    for (player, seat, team) in players {
        tx.run("INSERT INTO replay_players VALUES (?1, ?2, ?3, ?4, FALSE)", &[player, id, seat, team])?;
    }
    Ok(())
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
