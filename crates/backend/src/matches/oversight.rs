//! What an operator sees of the matches that are running, and how they end one.

use std::collections::HashMap;
use std::time::Duration;

use matchlock_api::Done;
use matchlock_api::operations::{EndMatch, ListMatches, RunningMatch, RunningMatches};
use matchlock_protocol::CloseReason;
use matchlock_protocol::admission::MatchId;

use super::{Match, Place, results, seats};
use crate::clock::Time;
use crate::context::Tx;
use crate::http::{Admin, Routes};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::{accounts, hosts, matchmaking, replays, text};

const LONGEST_HOST: usize = 100;

pub fn routes(routes: &mut Routes) {
    routes.add(list);
    routes.add(end);
}

/// A query for everyone who holds a seat.
pub const SEATED: &str = "SELECT player FROM seats WHERE is_held";

/// How many matches and players each host has.
pub fn counts_by_host(tx: &Tx) -> Result<HashMap<String, (u32, u32)>> {
    let sql = "SELECT host, count(DISTINCT id), count(player)
        FROM matches LEFT JOIN seats ON match_id = id AND is_held GROUP BY host";
    Ok(tx.all(sql, &[])?.into_iter().map(|(host, matches, players)| (host, (matches, players))).collect())
}

fn list(tx: &Tx, _: &Admin, call: &ListMatches) -> Result<RunningMatches> {
    let page = Page::new(call.limit, &call.cursor)?;
    let host = text::tidy("a host's id", call.host.as_deref(), LONGEST_HOST)?;
    let sql = "SELECT id FROM matches WHERE (?1 IS NULL OR host = ?1) AND id < ?2 ORDER BY id DESC LIMIT ?3";
    let mut ids: Vec<MatchId> = tx.all(sql, &[&host, &page.below(), &page.rows()])?;
    let next_cursor = page.cut(&mut ids, |id| id.0.cast_signed());
    let matches = ids.into_iter().map(|id| describe(tx, find(tx, id)?)).collect::<Result<_>>()?;
    Ok(RunningMatches { matches, next_cursor })
}

fn find(tx: &Tx, id: MatchId) -> Result<Match> {
    Match::load(tx, id)?.ok_or_else(|| Problem::missing("that match is not running").code("match_over"))
}

fn describe(tx: &Tx, Match { id, host, charter, placement, .. }: Match) -> Result<RunningMatch> {
    Ok(RunningMatch {
        id: id.to_string(),
        game: charter.game,
        mode: charter.terms.mode,
        queue: charter.queue.map(|queue| queue.id),
        host,
        outside: charter.is_outside,
        open: placement.is_some(),
        seconds: tx.now.since(Time::of_id(id.0.cast_signed())).as_secs_f64(),
        seats: charter.teams.iter().copied().map(u32::from).sum(),
        players: accounts::people(tx, seats::holders(tx, id)?)?,
    })
}

/// It is void from this transaction on, so a result that is already on its way finds nothing to settle.
fn end(tx: &Tx, by: &Admin, EndMatch { id }: &EndMatch) -> Result<Done> {
    let found = find(tx, text::match_id(id)?)?;
    let (id, host, operator) = (found.id, found.host.clone(), by.operator.name.clone());
    if found.placement.is_none() {
        replays::forget(tx, id)?;
    }
    // A room of our own tells its players itself.
    if !matches!(found.placement, Some(Place::Room(_))) {
        for player in seats::holders(tx, id)? {
            matchmaking::dismiss(tx, player, &CloseReason::Stopped.to_string())?;
        }
    }
    if found.is_registered {
        hosts::ring(tx, &host);
    }
    tx.afterwards(move |context| {
        tracing::info!(match_id = %id, operator, "match ended by an operator");
        let (runtime, context) = (&context.runtime, context.clone());
        runtime.spawn(async move {
            let Some(host) = context.settings.host(&host) else { return };
            let _ = hosts::answer(host.hosting.reserve(id, Duration::ZERO)).await;
            if let Err(cause) = hosts::answer(host.hosting.stop(id)).await {
                tracing::warn!(match_id = %id, %cause, "a void match goes on, since its host was not told");
            }
        });
    });
    results::void(tx, &found).map(|()| Done {})
}
