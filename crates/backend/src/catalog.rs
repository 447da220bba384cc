//! The games on offer, and their content.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use matchlock_core::{Compatibility, Mode, Schema};
use matchlock_protocol::admission::ContentId;
use serde_json::{Value, json};

use crate::body::MESSAGE_PACK;
use crate::files::{FOR_EVER, File};
use crate::problem::Problem;

/// All that the backend knows of a game.
pub struct Listing {
    pub(crate) name: &'static str,
    pub(crate) compatibility: Compatibility,
    pub(crate) tick_rate: u32,
    pub(crate) modes: Vec<Mode>,
    pub(crate) content_id: ContentId,
    content: Bytes,
    pub(crate) bundle: &'static [File],
    /// It changes with the bundle's contents, so that a browser may keep them for ever.
    pub(crate) bundle_path: String,
}

impl Listing {
    /// `content` is the packed form, and `bundle` holds the game's view and wasm.
    pub fn new(
        name: &'static str,
        schema: &Schema,
        modes: Vec<Mode>,
        content: Vec<u8>,
        bundle: &'static [File],
    ) -> Self {
        let mut hasher = blake3::Hasher::new();
        for file in bundle {
            hasher.update(file.path.as_bytes()).update(blake3::hash(file.bytes).as_bytes());
        }
        Self {
            name,
            compatibility: schema.compatibility,
            tick_rate: schema.tick_rate,
            modes,
            content_id: ContentId::of(&content),
            content: content.into(),
            bundle,
            bundle_path: format!("/games/{name}/{}", &hasher.finalize().to_hex()[..16]),
        }
    }

    /// The mode of this name, or the first that a server runs.
    pub(crate) fn hosted_mode(&self, name: Option<&str>) -> Result<Mode, Problem> {
        let default = self.modes.iter().find(|mode| !mode.is_local).map(|mode| mode.name.as_str());
        let mode = Mode::find(&self.modes, name.or(default));
        let mode = mode.map_err(|cause| Problem::new(StatusCode::NOT_FOUND, cause))?;
        if mode.is_local {
            let detail = format!("mode `{}` is local: it runs inside the client, with no ticket", mode.name);
            return Err(Problem::new(StatusCode::UNPROCESSABLE_ENTITY, detail));
        }
        Ok(mode)
    }
}

/// The games with their newest content, and the older content that running matches still hold.
#[derive(Default)]
pub struct Catalog(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    offered: Vec<Arc<Listing>>,
    in_use: Vec<Weak<Listing>>,
}

impl Catalog {
    pub fn offer(&self, games: Vec<Listing>) {
        let Shelves { offered, in_use } = &mut *self.shelves();
        *offered = games.into_iter().map(Arc::new).collect();
        in_use.retain(|listing| listing.strong_count() > 0);
        in_use.extend(offered.iter().map(Arc::downgrade));
    }

    /// The game of this name, or the first.
    pub fn find(&self, name: Option<&str>) -> Result<Arc<Listing>, Problem> {
        let games = &self.shelves().offered;
        games.iter().find(|game| name.is_none_or(|name| game.name == name)).cloned().ok_or_else(|| {
            let known: Vec<_> = games.iter().map(|game| game.name).collect();
            let (name, known) = (name.unwrap_or_default(), known.join(", "));
            Problem::new(StatusCode::NOT_FOUND, format!("there is no game `{name}`; the games are {known}"))
        })
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn router(games: Arc<Catalog>) -> Router {
    Router::new().route("/v1/games", get(list)).route("/v1/content/{id}", get(content)).with_state(games)
}

async fn list(State(games): State<Arc<Catalog>>) -> Json<Value> {
    let describe = |game: &Arc<Listing>| {
        let modes = game.modes.iter().map(|mode| {
            let Mode { name, teams, enemies, is_local, authority, .. } = mode;
            json!({ "name": name, "teams": teams, "enemies": enemies, "local": is_local, "authority": authority })
        });
        json!({
            "name": game.name,
            "modes": modes.collect::<Value>(),
            "content": game.content_id,
            "bundle": game.bundle_path,
        })
    };
    Json(json!({ "games": games.shelves().offered.iter().map(describe).collect::<Value>() }))
}

async fn content(
    State(games): State<Arc<Catalog>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    let game = games
        .shelves()
        .in_use
        .iter()
        .filter_map(Weak::upgrade)
        .find(|game| game.content_id.to_string() == id);
    let game = game.ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "the server has no such content"))?;
    Ok(([(CONTENT_TYPE, MESSAGE_PACK), (CACHE_CONTROL, FOR_EVER)], game.content.clone()))
}
