//! The version that a request says its client has.

use std::sync::Arc;

use axum::http::HeaderMap;
use matchlock_api::builds::VERSION_HEADER;

use super::rules_of;
use crate::context::Context;
use crate::problem::{Problem, Result};
use crate::releases;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClientVersion {
    /// The game's own name, also in a test realm.
    pub game: &'static str,
    pub version: u32,
}

impl ClientVersion {
    /// `None` without the header, or if the server has no such game.
    pub async fn of(context: &Arc<Context>, headers: &HeaderMap) -> Result<Option<Self>> {
        let Some(header) = headers.get(VERSION_HEADER) else { return Ok(None) };
        let parts = header.to_str().ok().and_then(|text| text.rsplit_once('/'));
        let Some((game, Ok(version))) = parts.map(|(game, version)| (rules_of(game), version.parse())) else {
            return Err(Problem::malformed(
                "`Matchlock-Version` must be a game and a number, as in `mechs/2`",
            ));
        };
        releases::look_for_build(context, game, version).await;
        Ok(context.catalog.any_build(game).map(|build| Self { game: build.rules, version }))
    }

    /// Its version, if it is of this game or test realm.
    pub fn in_game(self, name: &str) -> Option<u32> {
        (self.game == rules_of(name)).then_some(self.version)
    }
}
