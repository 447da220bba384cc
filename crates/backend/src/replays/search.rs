//! Finds replays, and says who may see them.

use std::sync::Arc;

use matchlock_api::replays::{Footage, GetReplay, ReplayPlayer, ReplaySummary, Replays, SearchReplays};
use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_store::{Bind, Json};

use crate::clock::Time;
use crate::context::{Context, Tx, unblock};
use crate::http::{Ask, Viewer};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::{accounts, text};

const MICROSECONDS: i64 = 1_000_000;

/// An entry whose footage is `None` until it is stored.
pub struct Entry {
    id: MatchId,
    pub footage: Option<Footage>,
    summarise: Box<dyn FnOnce(Footage) -> ReplaySummary + Send>,
}

/// A query, put together from the conditions that are asked for, so that each can use its index.
struct Query<'a> {
    conditions: String,
    arguments: Vec<&'a dyn Bind>,
}

impl<'a> Query<'a> {
    /// `?` in the condition stands for the value.
    fn and<T: Bind>(&mut self, condition: &str, value: &'a Option<T>) {
        if let Some(value) = value {
            self.arguments.push(value);
            self.conditions +=
                &format!(" AND {}", condition.replace('?', &format!("?{}", self.arguments.len())));
        }
    }
}

fn missing() -> Problem {
    Problem::missing("this server has no such replay")
}

pub fn find(tx: &Tx, viewer: Viewer, id: MatchId) -> Result<Entry> {
    let sql = "SELECT game, mode, map, seats, is_private, is_kept, footage FROM replays WHERE id = ?1 AND NOT is_expired";
    let (game, mode, map, seats, private, is_kept, footage): (_, _, _, _, bool, bool, Option<_>) =
        tx.first(sql, &[&id])?.ok_or_else(missing)?;
    let sql = "SELECT player, seat, team, is_pinned FROM replay_players WHERE replay = ?1 ORDER BY seat";
    let rows: Vec<(PlayerId, u8, u8, bool)> = tx.all(sql, &[&id])?;
    let own = rows.iter().find(|row| viewer == Viewer::Player(row.0));
    if private && own.is_none() && viewer != Viewer::Admin {
        return Err(missing());
    }
    let started = Time(id.0.cast_signed() / 1000);
    let pinned = own.map_or(viewer == Viewer::Admin && is_kept, |row| row.3);
    let expires = (!is_kept && !rows.iter().any(|row| row.3)).then(|| started + tx.settings().retention);
    let player =
        |&(player, seat, team, _): &_| Ok(ReplayPlayer { person: accounts::person(tx, player)?, seat, team });
    let players = rows.iter().map(player).collect::<Result<_>>()?;
    let summarise = move |footage| ReplaySummary {
        id: id.to_string(),
        game,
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
    let page = Page::new(call.limit, &call.cursor)?;
    let [since, until] =
        [call.since, call.until].map(|it| it.map(|seconds| seconds.saturating_mul(MICROSECONDS)));
    let (rows, below) = (page.rows(), Some(page.below().min(until.unwrap_or(i64::MAX))));
    let game = call.game.as_ref().map(|game| game.to_ascii_lowercase());
    let player = call.player.as_deref().map(text::player_id).transpose()?;
    // No player has the id zero.
    let me =
        (viewer != Viewer::Admin).then_some(if let Viewer::Player(id) = viewer { id } else { PlayerId(0) });
    let (pinner, is_kept) =
        if call.pinned == Some(true) { (me, me.is_none().then_some(true)) } else { (None, None) };

    let mut query = Query { conditions: String::new(), arguments: vec![&rows] };
    query.and("id < ?", &below);
    query.and("id >= ?", &since);
    query.and("game = ?", &game);
    query.and("lower(mode) = lower(?)", &call.mode);
    query.and("lower(map) = lower(?)", &call.map);
    query.and("id IN (SELECT replay FROM replay_players WHERE player = ?)", &player);
    query.and("id IN (SELECT replay FROM replay_players WHERE player = ? AND is_pinned)", &pinner);
    query.and("is_kept = ?", &is_kept);
    query.and(
        "EXISTS (SELECT 1 FROM replay_highlights WHERE replay = id AND lower(kind) = lower(?))",
        &call.highlight,
    );
    query.and(
        "(NOT is_private OR EXISTS (SELECT 1 FROM replay_players WHERE replay = id AND player = ?))",
        &me,
    );
    let sql =
        format!("SELECT id FROM replays WHERE NOT is_expired{} ORDER BY id DESC LIMIT ?1", query.conditions);
    let mut ids: Vec<MatchId> = tx.all(&sql, &query.arguments)?;
    let next_cursor = page.cut(&mut ids, |id| id.0.cast_signed());
    Ok((ids.into_iter().map(|id| find(tx, viewer, id)).collect::<Result<_>>()?, next_cursor))
}
