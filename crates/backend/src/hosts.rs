//! The hosts that a backend can send matches to.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::boot::Region;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{HostError, Hosting, Reply};

use crate::Settings;
use crate::catalog::Listing;
use crate::problem::{Problem, Result};
use crate::text;

/// A host that takes longer is taken to have lost the request, or its reply.
const ANSWER_TIME: Duration = Duration::from_secs(5);

/// Besides the time that picks take.
const RESERVATION_TIME: Duration = Duration::from_secs(15);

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

    /// The region of this name, or the first.
    pub(crate) fn region(&self, name: Option<&str>) -> Result<String> {
        let names: Vec<_> = self.regions().into_iter().map(|region| region.name).collect();
        text::choose("region", name, &names, |name| name).cloned()
    }

    pub(crate) fn oldest_version(&self, game: &Listing) -> u32 {
        let hosted = self.hosts.iter().flat_map(|host| &host.games).filter(|(name, _)| name == game.name);
        hosted.map(|&(_, version)| version).min().unwrap_or(game.compatibility.version)
    }

    /// The client's version, or else the newest.
    pub(crate) fn version(&self, game: &Listing, client: Option<u32>) -> Result<u32> {
        let (oldest, newest) = (self.oldest_version(game), game.compatibility.version);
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

    /// Finds a host that has room for a match, and has it keep that while the players pick.
    pub(crate) async fn reserve(
        &self,
        id: MatchId,
        (game, version): (&str, u32),
        region: &str,
        pick_time: Duration,
    ) -> std::result::Result<&HostEntry, HostError> {
        let mut refusal = HostError::Unavailable;
        for host in &self.hosts {
            if host.region.name == region && host.runs(game, version) {
                match answer(host.hosting.reserve(id, pick_time + RESERVATION_TIME)).await {
                    Ok(()) => return Ok(host),
                    Err(error) => refusal = error,
                }
            }
        }
        Err(refusal)
    }

    /// Gives back the room that was kept for a match which will not open. If the host does not hear, it lapses later.
    pub(crate) async fn release(&self, host: &str, id: MatchId) {
        if let Some(host) = self.host(host) {
            let _ = answer(host.hosting.reserve(id, Duration::ZERO)).await;
        }
    }
}
