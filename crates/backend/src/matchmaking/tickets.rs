//! Joining and leaving a queue.

use matchlock_api::play::{Activity, JoinQueue, LeaveQueue, QueueTicket, WaitingFor};
use matchlock_api::services::Queue;
use matchlock_protocol::admission::{MatchId, PlayerId};

use super::{barred_for, dismissals, is_free_for_all, largest_party, rating, search};
use crate::clock::Time;
use crate::context::Tx;
use crate::groups::{self, Kind};
use crate::hosts::Coverage;
use crate::http::{Entrant, Player};
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};
use crate::{accounts, activity, matches, random, text};

/// The tickets that can meet.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pool {
    pub game: String,
    pub queue: String,
    pub region: String,
    pub version: u32,
}

struct Waiting {
    pool: Pool,
    size: u32,
    queued: Time,
}

fn waiting(tx: &Tx, player: PlayerId) -> Result<Option<Waiting>> {
    let row = tx.first(
        "SELECT game, queue, region, version, size, queued FROM tickets JOIN ticket_holders ON ticket = id
         WHERE player = ?1 AND match_id IS NULL",
        &[&player],
    )?;
    Ok(row.map(|(game, queue, region, version, size, queued)| Waiting {
        pool: Pool { game, queue, region, version },
        size,
        queued,
    }))
}

pub fn holders(tx: &Tx, ticket: i64) -> Result<Vec<PlayerId>> {
    Ok(tx.all("SELECT player FROM ticket_holders WHERE ticket = ?1 ORDER BY player", &[&ticket])?)
}

pub fn join(tx: &Tx, me: &Entrant, call: &JoinQueue) -> Result<Activity> {
    let me = &Entrant { id: me.id, game: tx.context.catalog.for_client(Some(me.game.name), call.version)?.0 };
    let (game, queue) = (&me.game, me.game.queue(call.queue.as_deref())?);
    let coverage = Coverage::of(tx, game)?;
    let pool = Pool {
        game: game.name.to_owned(),
        queue: queue.id.clone(),
        region: coverage.region(call.region.as_deref())?,
        version: coverage.version(call.version)?,
    };
    // The first press may already have become a seat.
    let now = activity::of(tx, me.id)?;
    let is_seated =
        now.seat.as_ref().is_some_and(|it| it.game == pool.game && it.queue.as_ref() == Some(&queue.id));
    if is_seated || waiting(tx, me.id)?.is_some_and(|ticket| ticket.pool == pool) {
        return Ok(now);
    }
    if now.room.is_some() {
        return Err(Problem::conflict("leave the private room before you queue"));
    }
    let players = entrants(tx, me, queue)?;
    matches::check_loadouts(tx, me.id, &players, &queue.mode, Some(&queue.id))?;
    cancel(tx, me.id)?;

    let ratings = players.iter().map(|player| Ok(rating(tx, player)?.shown())).sum::<Result<f64>>()?;
    let (id, size) = (random::number()?.cast_signed(), players.len() as u32);
    tx.run(
        "INSERT INTO tickets VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL)",
        &[
            &id,
            &pool.game,
            &pool.queue,
            &pool.region,
            &pool.version,
            &size,
            &(ratings / f64::from(size)),
            &tx.now,
        ],
    )?;
    for player in players.iter().map(|player| player.id) {
        tx.run("INSERT INTO ticket_holders VALUES (?1, ?2)", &[&player, &id])?;
        dismissals::forget(tx, player)?;
        pushes::notify(tx, player, Topic::Activity)?;
    }
    let player = me.id;
    tx.afterwards(move |context| context.hub.note_present(player));
    tx.nudge_matchmaker();
    activity::of(tx, me.id)
}

pub fn party_limit(queue: &Queue, teams: &[u8]) -> u8 {
    queue.party_size.unwrap_or(if is_free_for_all(teams) { 1 } else { largest_party(teams) })
}

/// The player, or the party that they lead, if all of it may queue.
fn entrants(tx: &Tx, me: &Entrant, queue: &Queue) -> Result<Vec<Entrant>> {
    let mut players = vec![me.id];
    if let Some(party) = groups::of(tx, me.id, Kind::Party)? {
        party.check_leader(me.id)?;
        party.touch(tx)?;
        players = party.members.iter().map(|member| member.player).collect();
    }
    let teams = &me.game.balance.hosted_mode(Some(&queue.mode))?.teams;
    let largest = party_limit(queue, teams);
    if players.len() > largest.into() {
        return Err(Problem::conflict(format!("{} takes parties of up to {largest}", queue.name)));
    }
    for &player in &players {
        matches::check_free(tx, player)?;
        if player != me.id && tx.context.hub.is_gone(player) {
            return Err(Problem::conflict(format!("{} is away", accounts::person(tx, player)?.name)));
        }
        let wait = barred_for(tx, player)?;
        if !wait.is_zero() {
            let (name, wait) = (accounts::person(tx, player)?.name, text::span(wait));
            let detail = format!("{name} left or idled in a match, and cannot queue for another {wait}");
            return Err(Problem::conflict(detail).code("barred"));
        }
    }
    players.into_iter().map(|player| Entrant::enrol(tx, player, &me.game)).collect()
}

pub fn leave(tx: &Tx, me: &Player, _: &LeaveQueue) -> Result<Activity> {
    if matches::describe(tx, me.id)?.is_some_and(|seat| seat.queue.is_some()) {
        return Err(Problem::conflict("it is too late to cancel: a match has been found").code("matched"));
    }
    cancel(tx, me.id)?;
    activity::of(tx, me.id)
}

/// Removes any ticket that the player is on, for all who are on it.
pub fn cancel(tx: &Tx, player: PlayerId) -> Result {
    let ticket = tx.first("SELECT ticket FROM ticket_holders WHERE player = ?1", &[&player])?;
    ticket.map_or(Ok(()), |ticket| remove(tx, ticket))
}

pub fn remove(tx: &Tx, ticket: i64) -> Result {
    holders(tx, ticket)?.into_iter().try_for_each(|player| pushes::notify(tx, player, Topic::Activity))?;
    Ok(tx.run("DELETE FROM tickets WHERE id = ?1", &[&ticket]).map(drop)?)
}

/// Their match will not open. They wait on, with the time that they have waited.
pub fn put_back(tx: &Tx, id: MatchId) -> Result {
    Ok(tx.run("UPDATE tickets SET match_id = NULL WHERE match_id = ?1", &[&id]).map(drop)?)
}

pub fn use_up(tx: &Tx, id: MatchId) -> Result {
    Ok(tx.run("DELETE FROM tickets WHERE match_id = ?1", &[&id]).map(drop)?)
}

pub fn describe(tx: &Tx, player: PlayerId) -> Result<Option<QueueTicket>> {
    let Some(Waiting { pool, size, queued }) = waiting(tx, player)? else { return Ok(None) };
    // The next pass cancels one whose queue has gone.
    let Some((_, queue, mode)) = super::pass::find_queue(tx.context, &pool) else { return Ok(None) };
    let sql = "SELECT players, lacks_host FROM pools WHERE game = ?1 AND queue = ?2 AND region = ?3 AND version = ?4";
    let (players, lacks_host) =
        tx.first(sql, &[&pool.game, &pool.queue, &pool.region, &pool.version])?.unwrap_or((0, false));
    let (players, seats) = (size.max(players), mode.teams.iter().copied().map(u32::from).sum());
    let waited_seconds = tx.now.since(queued).as_secs_f64();
    Ok(Some(QueueTicket {
        game: pool.game,
        queue: pool.queue,
        region: pool.region,
        waited_seconds,
        waiting_for: match (lacks_host, players < seats) {
            (true, _) => WaitingFor::Host,
            (false, true) => WaitingFor::Players,
            (false, false) => WaitingFor::FairTeams,
        },
        players,
        seats,
        rating_range: search::reach(&queue, waited_seconds) as u32,
        bots_in_seconds: queue.bots.then(|| (queue.bots_after - waited_seconds).max(0.0)),
    }))
}
