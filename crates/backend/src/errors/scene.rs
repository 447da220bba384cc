//! Where and when an error or a log was made.

use matchlock_api::errors::{Circumstances, ClientRelease, Witness};
use matchlock_api::releases::Channel;
use matchlock_protocol::admission::PlayerId;
use serde::{Deserialize, Serialize};

use super::scrub::scrub;
use crate::catalog::{Catalog, Listing};
use crate::clock::Time;
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::{accounts, text};

const LONGEST_NAME: usize = 64;
const LONGEST_DEVICE: usize = 300;

#[derive(Serialize, Deserialize)]
pub struct Scene {
    at: i64,
    pub release: ClientRelease,
    device: String,
    pub match_id: Option<String>,
    tick: Option<u32>,
}

impl Scene {
    /// A page that fails before it has booted knows no release. It came from this server, and so has the newest.
    pub fn read(catalog: &Catalog, game: &Listing, told: &Circumstances, at: Time) -> Result<Self> {
        let version = told.version.unwrap_or(game.compatibility.version);
        let release =
            text::tidy("a `release`", told.release.as_deref(), LONGEST_NAME)?.unwrap_or_else(|| {
                let given = catalog.for_client(Some(game.name), Some(version)).ok();
                given.as_ref().map_or(game, |(given, _)| &**given).release.id().to_owned()
            });
        let served = game.bundle.path().rsplit('/').next().filter(|_| told.version.is_none());
        let build =
            text::tidy("a `build`", told.build.as_deref().or(served), LONGEST_NAME)?.unwrap_or_default();
        let key = blake3::hash(format!("{version}\n{release}\n{build}").as_bytes()).to_hex()[..16].to_owned();
        let [release, build] = [release, build].map(|name| scrub(&name, LONGEST_NAME));
        let match_id = told.match_id.as_deref().map(text::match_id).transpose();
        let match_id = match_id.map_err(|_| Problem::invalid("a `match_id` is a number"))?;
        Ok(Self {
            at: at.seconds(),
            release: ClientRelease { key, version, release, build },
            device: scrub(told.device.as_deref().unwrap_or_default(), LONGEST_DEVICE),
            match_id: match_id.map(|id| id.to_string()),
            tick: match_id.and(told.tick),
        })
    }

    /// Whether its release is one that the newest clients are given now.
    pub fn is_current(&self, catalog: &Catalog, game: &Listing) -> bool {
        let ClientRelease { version, release, .. } = &self.release;
        let channels = [Channel::Live, Channel::Test].into_iter();
        let mut given = channels.filter_map(|channel| catalog.in_channel(game.rules, channel, *version));
        *version >= catalog.versions(game.rules).default && given.any(|it| it.release.id() == release)
    }

    pub fn witness(self, tx: &Tx, player: Option<PlayerId>) -> Result<Witness> {
        let Self { at, release, device, match_id, tick } = self;
        let player = player.map(|id| accounts::person(tx, id)).transpose()?;
        Ok(Witness { player, at, release, device, match_id, tick })
    }
}
