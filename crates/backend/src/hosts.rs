//! The hosts that a backend can send matches to.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::boot::Region;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{HostError, Hosting, Reply};

use crate::catalog::Listing;
use crate::context::{Context, Tx};
use crate::problem::{Problem, Result};
use crate::{Settings, matches, text};

/// A host that takes longer is taken to have lost the request, or its reply.
const ANSWER_TIME: Duration = Duration::from_secs(5);

/// Besides the time that picks take.
const RESERVATION_TIME: Duration = Duration::from_secs(15);

pub const NO_ROOM: &str = "no_room";

pub struct HostEntry {
    /// The same after a restart.
    pub id: String,
    pub region: Region,
    /// The name and version of each game that it runs.
    pub games: Vec<(String, u32)>,
    pub hosting: Arc<dyn Hosting>,
}

impl HostEntry {
    pub(crate) fn runs(&self, game: &str, version: u32) -> bool {
        self.games.iter().any(|it| (&*it.0, it.1) == (game, version))
    }
}

pub async fn answer<T>(reply: Reply<'_, T>) -> std::result::Result<T, HostError> {
    tokio::time::timeout(ANSWER_TIME, reply).await.unwrap_or(Err(HostError::Unavailable))
}

/// Where a game can be played, and by which versions of its client.
pub struct Coverage {
    pub regions: Vec<Region>,
    pub oldest_version: u32,
    newest_version: u32,
}

impl Coverage {
    pub fn of(tx: &Tx, game: &Listing) -> Result<Self> {
        if !game.is_outside {
            return Ok(Self::of_own(tx.settings(), game));
        }
        let (mut regions, versions): (Vec<_>, Vec<_>) =
            matches::hosts_of(tx, game.rules)?.into_iter().unzip();
        regions.dedup_by(|one: &mut Region, other| one.name == other.name);
        Ok(Self::new(game, regions, versions.into_iter().min()))
    }

    /// For a game that runs in our own rooms.
    pub fn of_own(settings: &Settings, game: &Listing) -> Self {
        let hosted =
            settings.hosts.iter().flat_map(|host| &host.games).filter(|(name, _)| name == game.rules);
        Self::new(game, settings.regions(), hosted.map(|&(_, version)| version).min())
    }

    fn new(game: &Listing, regions: Vec<Region>, oldest_hosted: Option<u32>) -> Self {
        let newest_version = game.compatibility.version;
        Self { regions, oldest_version: oldest_hosted.unwrap_or(newest_version), newest_version }
    }

    /// The region of this name, or the first.
    pub fn region(&self, name: Option<&str>) -> Result<String> {
        if self.regions.is_empty() {
            return Err(Problem::unavailable("no host of this game is running: try again later"));
        }
        Ok(text::choose("region", name, &self.regions, |region| &region.name)?.name.clone())
    }

    /// The client's version, or else the newest.
    pub fn version(&self, client: Option<u32>) -> Result<u32> {
        let (oldest, newest) = (self.oldest_version, self.newest_version);
        match client.unwrap_or(newest) {
            old if old < oldest => {
                let detail =
                    format!("this client has version {old}, and the oldest that can play is {oldest}");
                Err(Problem::conflict(detail).code("update_required"))
            }
            new if new > newest => {
                Err(Problem::conflict(format!("this client has version {new}, and the server only {newest}")))
            }
            version => Ok(version),
        }
    }
}

/// Finds a host that has room for a match, and returns its id. One of our own keeps that room while the players pick.
/// An outside one's is counted again as the match is formed.
pub async fn reserve(
    context: &Arc<Context>,
    id: MatchId,
    (game, version): (&Listing, u32),
    region: &str,
    pick_time: Duration,
) -> Result<String> {
    let mut refusal = HostError::Unavailable;
    if game.is_outside {
        let (game, region) = (game.rules, region.to_owned());
        return context
            .read(move |tx| matches::choose_host(tx, game, version, &region)?.ok_or_else(full))
            .await;
    }
    for host in &context.settings.hosts {
        if host.region.name == region && host.runs(game.rules, version) {
            match answer(host.hosting.reserve(id, pick_time + RESERVATION_TIME)).await {
                Ok(()) => return Ok(host.id.clone()),
                Err(error) => refusal = error,
            }
        }
    }
    Err(refusal.into())
}

pub fn full() -> Problem {
    Problem::unavailable("no host of this game has room: try again shortly").code(NO_ROOM)
}

impl Settings {
    pub(crate) fn host(&self, id: &str) -> Option<&HostEntry> {
        self.hosts.iter().find(|host| host.id == id)
    }

    pub(crate) fn regions(&self) -> Vec<Region> {
        let mut regions = Vec::new();
        for host in &self.hosts {
            if !regions.contains(&host.region) {
                regions.push(host.region.clone());
            }
        }
        regions
    }

    /// Gives back the room that was kept for a match which will not open. If the host does not hear, it lapses later.
    pub(crate) async fn release(&self, host: &str, id: MatchId) {
        if let Some(host) = self.host(host) {
            let _ = answer(host.hosting.reserve(id, Duration::ZERO)).await;
        }
    }
}
