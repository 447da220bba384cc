//! What an operator sees of errors, and marks as resolved.

use matchlock_api::errors::{
    Circumstances, ClientRelease, ErrorFile, ErrorGroup, ErrorGroups, ErrorInRelease, ErrorOrder,
    ErrorSample, ErrorState, ErrorTally, InspectError, ListErrors, ResolveError,
};
use matchlock_store::Json;

use super::scene::Scene;
use crate::catalog::Listing;
use crate::clock::Time;
use crate::context::Tx;
use crate::http::Admin;
use crate::paging::Page;
use crate::problem::{Problem, Result};

const LISTED_RELEASES: u32 = 50;

/// The count, the players, and the first and last time.
type Tally = (i64, i64, Time, Time);

fn tally((count, players, first, last): Tally) -> ErrorTally {
    ErrorTally { count, players, first_at: first.seconds(), last_at: last.seconds() }
}

fn missing() -> Problem {
    Problem::missing("there is no such error: it may have expired")
}

fn describe(tx: &Tx, id: i64) -> Result<ErrorGroup> {
    let sql =
        "SELECT kind, title, place, state, total, players, earliest, latest FROM error_groups WHERE id = ?1";
    let (Json(kind), title, place, Json(state), count, players, first, last) =
        tx.first(sql, &[&id])?.ok_or_else(missing)?;
    Ok(ErrorGroup {
        id: id.to_string(),
        kind,
        title,
        place,
        state,
        tally: tally((count, players, first, last)),
    })
}

pub fn list(tx: &Tx, admin: &Admin, call: &ListErrors) -> Result<ErrorGroups> {
    let page = Page::<(i64, i64)>::new(call.limit, &call.cursor)?;
    let rank = match call.order.unwrap_or_default() {
        ErrorOrder::Latest => "latest",
        ErrorOrder::Count => "total",
        ErrorOrder::Players => "players",
    };
    let (tallies, which) = match call.release {
        Some(_) => ("error_releases AS tally ON tally.cause = own.id", "tally.release = ?2"),
        None => ("error_groups AS tally ON tally.id = own.id", "?2 IS NULL"),
    };
    let kind = if call.kind.is_some() { "own.kind = ?3" } else { "?3 IS NULL" };
    let state = if call.resolved.is_some() { "(own.state = ?4) = ?5" } else { "?4 <> '' AND ?5 IS NULL" };
    let sql = format!(
        "SELECT tally.{rank}, own.id, tally.total, tally.players, tally.earliest, tally.latest
         FROM error_groups AS own JOIN {tallies}
         WHERE own.game = ?1 AND {which} AND {kind} AND {state} AND (tally.{rank}, own.id) < (?6, ?7)
         ORDER BY 1 DESC, 2 DESC LIMIT ?8"
    );
    let (game, (below, before)) = (&admin.game.rules, page.after.unwrap_or((i64::MAX, i64::MAX)));
    let (kind, resolved) = (call.kind.map(Json), Json(ErrorState::Resolved));
    let mut rows: Vec<(i64, i64, _, _, _, _)> = tx
        .all(&sql, &[game, &call.release, &kind, &resolved, &call.resolved, &below, &before, &page.rows()])?;
    let next_cursor = page.cut(&mut rows, |row| (row.0, row.1));
    let groups = rows.into_iter().map(|(_, id, count, players, first, last)| {
        Ok(ErrorGroup { tally: tally((count, players, first, last)), ..describe(tx, id)? })
    });
    Ok(ErrorGroups {
        groups: groups.collect::<Result<_>>()?,
        releases: releases(tx, &admin.game)?,
        next_cursor,
    })
}

/// Anyone can make up a release. So the one being served is first, then those that several players have, or one.
fn releases(tx: &Tx, game: &Listing) -> Result<Vec<ClientRelease>> {
    let served = Scene::read(&tx.context.catalog, game, &Circumstances::default(), tx.now)?.release.key;
    let sql =
        "SELECT description FROM error_releases AS tally JOIN error_groups ON id = cause WHERE game = ?1
        GROUP BY release, description
        ORDER BY release = ?2 DESC, max(tally.players) > 1 DESC, max(tally.players) > 0 DESC,
            max(tally.latest) DESC, description
        LIMIT ?3";
    let rows = tx.all(sql, &[&game.rules, &served, &LISTED_RELEASES])?;
    Ok(rows.into_iter().map(|Json(release)| release).collect())
}

pub fn inspect(tx: &Tx, _: &Admin, InspectError { id }: &InspectError) -> Result<ErrorFile> {
    let id: i64 = id.trim().parse().map_err(|_| missing())?;
    let sql = "SELECT description, total, players, earliest, latest FROM error_releases WHERE cause = ?1
        ORDER BY earliest DESC, release";
    let releases = tx.all(sql, &[&id])?.into_iter().map(|(Json(release), count, players, first, last)| {
        ErrorInRelease { release, tally: tally((count, players, first, last)) }
    });
    let sql = "SELECT player, scene, message, stack FROM error_samples WHERE cause = ?1 ORDER BY id DESC";
    let samples = tx.all::<(_, Json<Scene>, _, _)>(sql, &[&id])?.into_iter();
    let samples = samples.map(|(player, Json(scene), message, stack)| {
        Ok(ErrorSample { message, stack, witness: scene.witness(tx, player)? })
    });
    Ok(ErrorFile {
        group: describe(tx, id)?,
        releases: releases.collect(),
        samples: samples.collect::<Result<_>>()?,
    })
}

pub fn resolve(tx: &Tx, _: &Admin, ResolveError { id, resolved }: &ResolveError) -> Result<ErrorGroup> {
    let id: i64 = id.trim().parse().map_err(|_| missing())?;
    let state = if *resolved { ErrorState::Resolved } else { ErrorState::Open };
    tx.run("UPDATE error_groups SET state = ?2 WHERE id = ?1", &[&id, &Json(state)])?;
    tx.run("UPDATE error_releases SET is_excused = ?2 WHERE cause = ?1", &[&id, resolved])?;
    describe(tx, id)
}
