//! Queues. Tickets are rows, so they outlast a restart, and a match takes its tickets in one transaction or not at all.

mod dismissals;
mod lengths;
mod pass;
mod ratings;
mod regions;
mod search;
mod seating;
mod teams;
mod tickets;

use std::time::Duration;

use matchlock_protocol::admission::PlayerId;

pub use self::dismissals::{dismiss, dismissal};
pub use self::lengths::{demand, queues};
pub use self::pass::{bids, pass};
pub use self::ratings::{Rating, rate, rating, set_rating};
pub use self::regions::LONGEST_DELAY;
pub use self::search::{Candidate, Lineup, find_matches};
pub use self::tickets::{cancel, describe, put_back, use_up};
use crate::clock::{HOUR, Time};
use crate::context::Tx;
use crate::problem::Result;
use crate::service::Service;

pub const MAX_PARTY: u8 = 16;

/// An older ticket is cancelled, since its player has most likely gone.
pub const LONGEST_WAIT: Duration = HOUR;

pub const SERVICE: Service = Service {
    name: "matchmaking",
    migrations: &[include_str!("matchmaking/1.sql")],
    routes: |routes| {
        routes.add(tickets::join);
        routes.add(tickets::leave);
        routes.add(regions::set_delays);
    },
    records: &[
        ("ratings", "SELECT game, skill, uncertainty FROM ratings WHERE player = ?1"),
        ("bars", "SELECT ends FROM bars WHERE player = ?1"),
        ("delays", "SELECT delays AS delays_json, ends FROM delays WHERE player = ?1"),
        ("dismissals", "SELECT reason, ends FROM dismissals WHERE player = ?1"),
        (
            "tickets",
            "SELECT game, queue, region, queued FROM tickets JOIN ticket_holders ON ticket = id WHERE player = ?1",
        ),
    ],
    sweep: |_| Ok(()),
};

/// Returns whether there may be more.
pub fn expire(tx: &Tx) -> Result<bool> {
    let batches =
        ["bars", "delays", "dismissals"].map(|table| tx.delete_older(table, "player", "ends", tx.now));
    Ok(batches.into_iter().collect::<Result<Vec<_>>>()?.contains(&true))
}

/// Whether everyone plays alone. A party then shares a match, and no team.
fn is_free_for_all(teams: &[u8]) -> bool {
    teams.iter().all(|&seats| seats == 1)
}

/// The largest that content may allow.
pub fn largest_party(teams: &[u8]) -> u8 {
    let room =
        if is_free_for_all(teams) { teams.len() as u8 } else { teams.iter().copied().max().unwrap_or(1) };
    room.min(MAX_PARTY)
}

pub fn barred_for(tx: &Tx, player: PlayerId) -> Result<Duration> {
    let ends: Option<Time> = tx.first("SELECT ends FROM bars WHERE player = ?1", &[&player])?;
    Ok(ends.map_or(Duration::ZERO, |ends| ends.since(tx.now)))
}

/// Keeps a player out of the queues. It adds to any bar that they are under.
pub fn bar(tx: &Tx, player: PlayerId, span: Duration) -> Result {
    let ends = tx.now + barred_for(tx, player)? + span;
    tx.run(
        "INSERT INTO bars VALUES (?1, ?2) ON CONFLICT (player) DO UPDATE SET ends = ?2",
        &[&player, &ends],
    )?;
    cancel(tx, player)
}
