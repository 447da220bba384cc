//! Squares what a host says that it has with what it should have.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use matchlock_api::hosts::{AssignedSeat, Assignment, Expulsion, Heartbeat, Orders};
use matchlock_protocol::admission::MatchId;

use super::registry::{self, MAX_CAPACITY};
use crate::accounts;
use crate::catalog::OUTSIDE_TICK_RATE;
use crate::context::Tx;
use crate::http::{Ask, Host};
use crate::matches::{Match, Place, opening, seats};
use crate::problem::{Problem, Result};

/// Well within the time that a request has.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// It may also list some that are over.
const MAX_LISTED: usize = 2 * MAX_CAPACITY as usize;

const MAX_STARTS: u32 = 64;

pub async fn beat(ask: Arc<Ask>, call: Heartbeat) -> Result<Orders> {
    let (context, name, listed) = (ask.context.clone(), super::host_name(&call.host)?, listed(&call)?);
    let wait = call.wait.map_or(Some(LONGEST_WAIT), |seconds| Duration::try_from_secs_f64(seconds).ok());
    let wait = wait.filter(|&wait| wait <= LONGEST_WAIT).ok_or_else(|| {
        Problem::invalid(format!("give a `wait` from 0 to {} seconds", LONGEST_WAIT.as_secs()))
    })?;
    let host = name.clone();
    let work = move |tx: &Tx| {
        ask.who::<Host>(tx)?;
        registry::register(tx, &host, &call)?;
        let stop = square(tx, &host, &call.address, listed.clone())?;
        Ok(Orders { stop, ..orders(tx, &host)? })
    };
    let first = context.write(work).await?;
    if !first.start.is_empty() || !first.stop.is_empty() || wait.is_zero() {
        return Ok(first);
    }
    let _ = tokio::time::timeout(wait, context.outside.bell(&name).notified()).await;
    context.read(move |tx| orders(tx, &name)).await
}

fn listed(call: &Heartbeat) -> Result<BTreeSet<MatchId>> {
    if call.matches.len() > MAX_LISTED {
        return Err(Problem::invalid(format!("a heartbeat can list {MAX_LISTED} matches")));
    }
    let ids = call.matches.iter().map(|id| id.parse().map(MatchId));
    ids.collect::<std::result::Result<_, _>>()
        .map_err(|_| Problem::invalid("`matches` must hold the `match_id` of each, and nothing else"))
}

/// Opens those that the host has newly started, and voids those that it has lost. Returns those that are over.
fn square(tx: &Tx, host: &str, address: &str, mut listed: BTreeSet<MatchId>) -> Result<Vec<String>> {
    for (id, is_open) in tx.all("SELECT id, placement IS NOT NULL FROM matches WHERE host = ?1", &[&host])? {
        match (listed.remove(&id), is_open) {
            (true, false) => opening::mark_open(tx, id, &Place::Outside { address: address.to_owned() })?,
            (false, true) => opening::give_up(tx, id)?,
            _ => {}
        }
    }
    Ok(listed.iter().map(MatchId::to_string).collect())
}

fn orders(tx: &Tx, host: &str) -> Result<Orders> {
    let sql = "SELECT id FROM matches WHERE host = ?1 AND placement IS NULL AND picks_end <= ?2 ORDER BY id LIMIT ?3";
    let mut start = Vec::new();
    for id in tx.all(sql, &[&host, &tx.now, &MAX_STARTS])? {
        start.extend(Match::load(tx, id)?.map(|found| assignment(tx, found)).transpose()?);
    }
    let sql =
        "SELECT id, seat FROM matches JOIN expulsions ON match_id = id WHERE host = ?1 ORDER BY id, seat";
    let expulsion = |(id, seat): (MatchId, _)| Expulsion { match_id: id.to_string(), seat };
    Ok(Orders { start, stop: Vec::new(), expel: tx.all(sql, &[&host])?.into_iter().map(expulsion).collect() })
}

fn assignment(tx: &Tx, Match { id, charter, .. }: Match) -> Result<Assignment> {
    let empty = |team: &matchlock_core::Team| AssignedSeat {
        team: team.0,
        player: None,
        loadout: Vec::new(),
        pick: None,
    };
    let (mut seats, terms): (Vec<_>, _) = (charter.terms.teams.iter().map(empty).collect(), charter.terms);
    for occupant in seats::occupants(tx, id)? {
        let seat = &mut seats[occupant.seat.index()];
        seat.player = Some(accounts::person(tx, occupant.player)?);
        seat.loadout = occupant.loadout.items().iter().map(seats::choice).collect();
        seat.pick = occupant.loadout.pick().map(Into::into);
    }
    Ok(Assignment {
        match_id: id.to_string(),
        mode: terms.mode,
        queue: charter.queue.map(|queue| queue.id),
        time_limit: f64::from(terms.deadline.0 - terms.start.0) / f64::from(OUTSIDE_TICK_RATE),
        seats,
    })
}
