//! Finds replays, and says who may see them.

use std::sync::Arc;

use matchlock_api::replays::{Footage, GetReplay, ReplayPlayer, ReplaySummary, Replays, SearchReplays};
use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_store::Json;

use super::query;
use crate::clock::Time;
use crate::context::{Context, Tx, unblock};
use crate::http::{Ask, Viewer};
use crate::problem::{Problem, Result};
use crate::{accounts, text};

/// An entry whose footage is `None` until it is stored.
pub struct Entry {
    id: MatchId,
    pub footage: Option<Footage>,
    summarise: Box<dyn FnOnce(Footage) -> ReplaySummary + Send>,
}

fn missing() -> Problem {
    Problem::missing("this server has no such replay")
}

pub fn find(tx: &Tx, viewer: Viewer, id: MatchId) -> Result<Entry> {
    let sql = "SELECT game, mode, map, seats, is_private, is_kept, footage, held_until, release FROM replays
        WHERE id = ?1 AND NOT is_expired";
    let (game, mode, map, seats, private, is_kept, footage, held_until, release): (
        _,
        _,
        _,
        _,
        bool,
        bool,
        Option<_>,
        Time,
        _,
    ) = tx.first(sql, &[&id])?.ok_or_else(missing)?;
    let sql = "SELECT player, seat, team, is_pinned FROM replay_players WHERE replay = ?1 ORDER BY seat";
    let rows: Vec<(PlayerId, u8, u8, bool)> = tx.all(sql, &[&id])?;
    let own = rows.iter().find(|row| viewer == Viewer::Player(row.0));
    if private && own.is_none() && viewer != Viewer::Admin {
        return Err(missing());
    }
    let started = Time::of_id(id.0.cast_signed());
    let pinned = own.map_or(viewer == Viewer::Admin && is_kept, |row| row.3);
    let expires = (!is_kept && !rows.iter().any(|row| row.3))
        .then(|| held_until.max(started + tx.settings().retention));
    let player =
        |&(player, seat, team, _): &_| Ok(ReplayPlayer { person: accounts::person(tx, player)?, seat, team });
    let players = rows.iter().map(player).collect::<Result<_>>()?;
    let summarise = move |footage| ReplaySummary {
        id: id.to_string(),
        game,
        release,
        mode,
        map,
        started_at: started.seconds(),
        seats,
        players,
        private,
        pinned,
        expires_at: expires.map(Time::seconds),
        footage,
    };
    Ok(Entry { id, footage: footage.map(|Json(footage)| footage), summarise: Box::new(summarise) })
}

impl Entry {
    /// `None` if it has no file yet. It may read the disk.
    fn summary(self, context: &Context) -> Option<ReplaySummary> {
        self.footage.or_else(|| Some(context.shelf.find(self.id)?.footage.clone())).map(self.summarise)
    }
}

/// What `look` makes of a replay's entry. If that is nothing, the file may just have moved from the spool to the blob
/// store, so it looks once more.
pub async fn with_entry<T: Send + 'static>(
    ask: Arc<Ask>,
    id: MatchId,
    look: impl Fn(&Context, Entry) -> Option<T> + Copy + Send + 'static,
) -> Result<T> {
    for _ in 0..2 {
        let (asker, context) = (ask.clone(), ask.context.clone());
        let entry = context.read(move |tx| find(tx, asker.who(tx)?, id)).await?;
        if let Some(found) = unblock(move || look(&context, entry)).await? {
            return Ok(found);
        }
    }
    Err(Problem::missing(format!("match {id} has no such file, or none yet")))
}

pub async fn describe(ask: Arc<Ask>, GetReplay { id }: GetReplay) -> Result<ReplaySummary> {
    with_entry(ask, text::match_id(&id)?, |context, entry| entry.summary(context)).await
}

pub async fn search(ask: Arc<Ask>, call: SearchReplays) -> Result<Replays> {
    let context = ask.context.clone();
    let (entries, next_cursor) = context.read(move |tx| page(tx, ask.who(tx)?, &call)).await?;
    let replays =
        unblock(move || entries.into_iter().filter_map(|entry| entry.summary(&context)).collect()).await?;
    Ok(Replays { replays, next_cursor })
}

fn page(tx: &Tx, viewer: Viewer, call: &SearchReplays) -> Result<(Vec<Entry>, Option<String>)> {
    let (ids, next_cursor) = query::page(tx, viewer, call)?;
    Ok((ids.into_iter().map(|id| find(tx, viewer, id)).collect::<Result<_>>()?, next_cursor))
}
