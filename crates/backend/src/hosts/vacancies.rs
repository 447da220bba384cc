//! Chooses the host of each new match.
//!
//! The choice rests on a snapshot, and so conflicts with no transaction. Two that choose at once may give a host more
//! than it has room for. It is then not offered the excess, whose tickets go back to their queue.

use std::sync::Arc;
use std::time::Duration;

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::HostError;

use super::answer;
use super::registry::{self, FRESHNESS};
use crate::catalog::Listing;
use crate::context::{Context, Tx};
use crate::matches;
use crate::problem::{Problem, Result};

/// Besides the time that picks take.
const RESERVATION_TIME: Duration = Duration::from_secs(15);

/// A host whose busiest thread would be at work for more of its time gets no other match.
const BUSIEST: f64 = 0.85;

pub const NO_ROOM: &str = "no_room";

/// The room for matches of one game and version, in one region.
pub struct Vacancies {
    game: &'static str,
    version: u32,
    region: String,
    /// Once they have been read.
    registered: Option<Vec<Vacancy>>,
}

/// A host that had room for a match.
#[derive(Clone)]
pub struct Chosen {
    pub id: String,
    pub is_registered: bool,
}

struct Vacancy {
    host: String,
    capacity: u32,
    /// What it ran when `busy` was measured.
    running: u32,
    busy: f64,
    /// Given to it, and not yet open.
    awaited: u32,
}

impl Vacancy {
    /// The greater of the share of its places and of its time that is spoken for, if it has room. A match to come is
    /// taken to cost what those cost that it runs.
    fn load(&self) -> Option<f64> {
        let matches = self.running + self.awaited;
        let busy = self.busy + self.busy * f64::from(self.awaited) / f64::from(self.running.max(1));
        (matches < self.capacity && busy < BUSIEST)
            .then(|| (f64::from(matches) / f64::from(self.capacity)).max(busy / BUSIEST))
    }
}

fn take_least_loaded(hosts: &mut [Vacancy]) -> Option<String> {
    let with_room = hosts.iter_mut().filter_map(|host| Some((host.load()?, host)));
    let (_, host) = with_room.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
    host.awaited += 1;
    Some(host.host.clone())
}

fn read(tx: &Tx, game: &str, version: u32, region: &str) -> Result<Vec<Vacancy>> {
    let sql = "SELECT host, capacity, matches, busy FROM host_games JOIN host_beats USING (host)
        WHERE game = ?1 AND version = ?2 AND region = ?3 AND is_open AND seen >= ?4 ORDER BY host";
    let hosts: Vec<(String, _, _, _)> = tx.all(sql, &[&game, &version, &region, &(tx.now - FRESHNESS)])?;
    let awaited = if hosts.is_empty() { Default::default() } else { matches::awaited_by_host(tx)? };
    let vacancy = |(host, capacity, running, busy)| {
        let awaited = awaited.get(&host).copied().unwrap_or(0);
        Vacancy { host, capacity, running, busy, awaited }
    };
    Ok(hosts.into_iter().map(vacancy).collect())
}

impl Vacancies {
    pub fn new(game: &Listing, version: u32, region: &str) -> Self {
        Self { game: game.rules, version, region: region.to_owned(), registered: None }
    }

    /// A built-in host shares its cores with the services, so it comes last. It keeps the room while the players pick.
    pub async fn reserve(
        &mut self,
        context: &Arc<Context>,
        id: MatchId,
        pick_time: Duration,
    ) -> Result<Chosen> {
        let (game, version) = (self.game, self.version);
        if self.registered.is_none() {
            let region = self.region.clone();
            self.registered = Some(context.read(move |tx| read(tx, game, version, &region)).await?);
        }
        if let Some(id) = self.registered.as_deref_mut().and_then(take_least_loaded) {
            return Ok(Chosen { id, is_registered: true });
        }
        let mut refusal = full();
        for host in context.settings.built_in_hosts() {
            if host.region.name == self.region && host.runs(game, version) {
                match answer(host.hosting.reserve(id, pick_time + RESERVATION_TIME)).await {
                    Ok(()) => return Ok(Chosen { id: host.id.clone(), is_registered: false }),
                    Err(HostError::Draining) => {}
                    Err(error) => refusal = error.into(),
                }
            }
        }
        Err(refusal)
    }
}

impl Chosen {
    /// For the transaction that forms the match, so that no host leaves with one that it has not heard of.
    pub fn check(&self, tx: &Tx) -> Result {
        let is_open = !self.is_registered || registry::find(tx, &self.id)?.is_some_and(|it| it.is_open());
        is_open.then_some(()).ok_or_else(full)
    }

    /// Gives back the room that was kept for a match which will not open. If the host does not hear, it lapses later.
    pub async fn release(&self, context: &Context, id: MatchId) {
        if let Some(host) = context.settings.host(&self.id) {
            let _ = answer(host.hosting.reserve(id, Duration::ZERO)).await;
        }
    }
}

fn full() -> Problem {
    Problem::unavailable("no host of this game has room: try again shortly").code(NO_ROOM)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each host has its capacity, its matches and how busy it is. Returns how many of a burst each gets.
    fn shares<const N: usize>(hosts: [(u32, u32, f64); N], burst: usize) -> [u32; N] {
        let mut hosts = hosts.map(|(capacity, running, busy)| Vacancy {
            host: String::new(),
            capacity,
            running,
            busy,
            awaited: 0,
        });
        (0..burst).for_each(|_| _ = take_least_loaded(&mut hosts));
        hosts.map(|host| host.awaited)
    }

    #[test]
    fn a_burst_is_spread_by_capacity_and_by_what_a_match_costs_each_host() {
        assert_eq!(shares([(10, 0, 0.0), (30, 0, 0.0)], 20), [5, 15]);
        assert_eq!(shares([(1_000, 10, 0.1), (1_000, 10, 0.2)], 40), [30, 10]);
        assert_eq!(shares([(1_000, 10, 0.4), (3, 1, 0.0), (1_000, 0, 0.9)], 100), [12, 2, 0]);
    }
}
