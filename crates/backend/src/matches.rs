//! A match, from when its players are known until its result is applied.
//!
//! ```text
//! formed -- picks end --> opened on its host -- the host reports --> settled, and its rows deleted
//!    `-- the host refuses: its tickets go back      `-- the host has lost it: void
//! ```
//!
//! Settling deletes the match in the transaction that pays for it, so a result that comes twice finds nothing to do.

mod admission;
mod onlookers;
mod opening;
mod outside;
mod oversight;
mod results;
mod reversal;
mod seats;
mod verdict;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::routing::post;
use matchlock_api::services::Queue;
use matchlock_core::{Mode, Seat, Team, Terms};
use matchlock_protocol::admission::{ContentId, MatchId, PlayerId, TICKETS_PATH};
use matchlock_protocol::hosting::Placement;
use matchlock_store::Json;
use serde::{Deserialize, Serialize};

pub use self::onlookers::{Battle, battle, team_in};
pub use self::opening::{open_due, void_lost};
pub use self::outside::{Watch, choose as choose_host, hosts_of, statuses as outside_hosts, void_silent};
pub use self::oversight::{counts_by_host, seated};
pub use self::results::settle;
pub use self::reversal::reverse;
pub use self::seats::{check_free, check_loadouts, describe, give_up_seat};
pub use self::verdict::column;
use crate::catalog::{self, Balance, Listing};
use crate::chat::Name;
use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::http::Entrant;
use crate::problem::{Problem, Result};
use crate::service::Service;
use crate::{hosts, random, replays};

/// For an outside host's result, beyond the match's time limit.
const OUTSIDE_GRACE: Duration = Duration::from_secs(600);

pub const SERVICE: Service = Service {
    name: "matches",
    migrations: &[include_str!("matches/1.sql")],
    routes: |routes| {
        routes.add(seats::pick);
        routes.add(seats::leave);
        routes.plain(TICKETS_PATH, post(admission::request_ticket));
        outside::routes(routes);
        oversight::routes(routes);
    },
    records: &[("seats", "SELECT match_id, seat, loadout AS loadout_json FROM seats WHERE player = ?1")],
    sweep: |_| Ok(()),
};

/// All that is decided before a match is formed. Its host has kept room for it.
pub struct Plan {
    pub id: MatchId,
    pub host: String,
    pub game: Arc<Listing>,
    pub balance: Arc<Balance>,
    pub mode: Mode,
    /// `None` for a private room.
    pub queue: Option<Queue>,
    pub pick_time: Duration,
}

/// What is fixed for a match, whatever content is published while it runs.
#[derive(Serialize, Deserialize)]
struct Charter {
    game: String,
    is_outside: bool,
    release: String,
    map: Option<String>,
    content: ContentId,
    /// Whether its host must be sent that content.
    is_tuned: bool,
    /// Without the loadouts.
    terms: Terms,
    /// The seats of each team that people can join.
    teams: Vec<u8>,
    queue: Option<Queue>,
    /// The slots that a player can begin with.
    pickable: Vec<String>,
}

struct Match {
    id: MatchId,
    host: String,
    charter: Charter,
    picks_end: Time,
    /// Once it is open.
    placement: Option<Place>,
}

/// Where players reach a match.
#[derive(Serialize, Deserialize)]
enum Place {
    Room(Placement),
    Outside { address: String },
}

/// Ids count microseconds since the Unix epoch, which JavaScript reads exactly. They rise even if the clock falls.
pub fn new_id(context: &Context) -> MatchId {
    context.next_match_id.fetch_max(context.settings.clock.now().0.cast_unsigned() * 1000, Relaxed);
    MatchId(context.next_match_id.fetch_add(1, Relaxed))
}

/// Seats each player in their team, with their loadout as it is now.
pub fn form(tx: &Tx, plan: &Plan, players: &[(PlayerId, u8)]) -> Result {
    let Plan { id, game, balance, mode, .. } = plan;
    let terms = Terms::new(mode, game.tick_rate, random::number()?, tx.settings().countdown);
    let charter = Charter {
        game: game.name.to_owned(),
        is_outside: game.is_outside,
        release: game.release.id().to_owned(),
        map: mode.map.clone(),
        content: balance.id.clone(),
        is_tuned: !game.is_built_in || balance.id != game.balance.id,
        terms: Terms { secret: random::number()?, ..terms.map_err(Problem::invalid)? },
        teams: mode.teams.clone(),
        queue: plan.queue.clone(),
        pickable: game
            .services
            .economy
            .slots
            .iter()
            .filter(|slot| slot.pick)
            .map(|slot| slot.id.clone())
            .collect(),
    };
    let picks_end = tx.now + plan.pick_time;
    // Matches that were planned together all saw the same outside host as the least busy.
    let host = match game.is_outside {
        true => outside::least_busy_beside(tx, &plan.host)?.ok_or_else(hosts::full)?,
        false => plan.host.clone(),
    };
    let outside_deadline = game.is_outside.then(|| picks_end + mode.time_limit + OUTSIDE_GRACE);
    tx.run(
        "INSERT INTO matches VALUES (?1, ?2, ?3, NULL, ?4, ?5)",
        &[id, &host, &picks_end, &Json(&charter), &outside_deadline],
    )?;
    catalog::keep(tx, balance)?;

    let (mut free, mut roster): (Vec<_>, _) =
        ((0..).map(Seat).zip(&charter.terms.teams).collect(), Vec::new());
    for &(player, team) in players {
        let place = free.iter().position(|&(_, &free)| free == Team(team));
        let (seat, _) = free.remove(place.ok_or_else(|| Problem::internal("a team is overfull"))?);
        seats::take(tx, *id, &charter, seat, &Entrant::enrol(tx, player, game)?)?;
        roster.push((player, seat.0, team));
    }
    replays::expect(tx, plan, charter.terms.teams.len() as u32, &roster)?;
    seats::end_picks_if_done(tx, *id)
}

impl Match {
    fn load(tx: &Tx, id: MatchId) -> Result<Option<Self>> {
        let row =
            tx.first("SELECT host, charter, picks_end, placement FROM matches WHERE id = ?1", &[&id])?;
        Ok(row.map(|(host, Json(charter), picks_end, placement): (_, _, _, Option<_>)| Self {
            id,
            host,
            charter,
            picks_end,
            placement: placement.map(|Json(placement)| placement),
        }))
    }

    /// That of a seat's team.
    fn channel(&self, seat: Seat) -> Name {
        Name::team(self.id, self.charter.terms.teams[seat.index()].0)
    }

    /// Its seats go with it.
    fn delete(&self, tx: &Tx) -> Result {
        seats::announce(tx, self.id)?;
        onlookers::see_out(tx, self)?;
        Ok(tx.run("DELETE FROM matches WHERE id = ?1", &[&self.id]).map(drop)?)
    }
}
