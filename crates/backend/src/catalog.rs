//! The games on offer, and their content.

mod check;
mod listing;
mod outside;

use std::sync::{Arc, PoisonError, RwLock};

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use matchlock_api::MESSAGE_PACK;
use matchlock_api::boot::{Boot, GameVersions, Games, GetBoot, GetServices, ListGames};
use matchlock_api::services::Services;

pub use self::check::check_services;
pub use self::listing::{Balance, Listing};
pub use self::outside::{OUTSIDE_TICK_RATE, OutsideGame};
use crate::clock::DAY;
use crate::context::{Context, Tx};
use crate::hosts::Coverage;
use crate::http::{Ask, FOR_EVER};
use crate::problem::{Problem, Result};
use crate::service::Service;
use crate::text;

pub const SERVICE: Service = Service {
    name: "catalog",
    migrations: &[include_str!("catalog/1.sql")],
    routes: |routes| {
        routes.add_task(boot);
        routes.add_task(list);
        routes.add_task(services);
        routes.plain("/v1/content/{id}", get(content));
    },
    records: &[],
    // No match lasts longer than a day.
    sweep: |tx| Ok(tx.run("DELETE FROM contents WHERE used < ?1", &[&(tx.now - DAY * 3)]).map(drop)?),
};

/// Each game with its newest content.
pub struct Catalog(RwLock<Arc<[Arc<Listing>]>>);

impl Catalog {
    pub fn new(games: Vec<Listing>) -> Self {
        Self(RwLock::new(games.into_iter().map(Arc::new).collect()))
    }

    pub fn offer(&self, games: Vec<Listing>) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = games.into_iter().map(Arc::new).collect();
    }

    pub fn games(&self) -> Arc<[Arc<Listing>]> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The game of this name, or the first.
    pub fn find(&self, name: Option<&str>) -> Result<Arc<Listing>> {
        text::choose("game", name, &self.games(), |game| game.name).cloned()
    }

    /// The name of a public channel that any game has.
    pub fn channel(&self, id: &str) -> Result<String> {
        let games = self.games();
        let channels: Vec<_> = games.iter().flat_map(|game| &game.services.social.channels).collect();
        Ok(text::choose("channel", Some(id), &channels, |channel| &channel.id)?.name.clone())
    }

    pub fn clan_size(&self) -> u32 {
        self.games().iter().map(|game| game.services.social.clan_size).max().unwrap_or_default()
    }
}

/// Lets a match's players fetch its content for as long as it runs, whatever is offered by then.
pub fn keep(tx: &Tx, balance: &Balance) -> Result {
    let id = balance.id.to_string();
    match tx.first("SELECT used FROM contents WHERE id = ?1", &[&id])? {
        None => tx.run("INSERT INTO contents VALUES (?1, ?2, ?3)", &[&id, &tx.now, &balance.packed])?,
        Some(used) if tx.now.since(used) > DAY => {
            tx.run("UPDATE contents SET used = ?2 WHERE id = ?1", &[&id, &tx.now])?
        }
        Some(_) => 0,
    };
    Ok(())
}

pub fn kept(tx: &Tx, id: &str) -> Result<Option<Vec<u8>>> {
    Ok(tx.first("SELECT packed FROM contents WHERE id = ?1", &[&id])?)
}

async fn boot(ask: Arc<Ask>, _: GetBoot) -> Result<Boot> {
    let Context { settings, catalog, .. } = &*ask.context;
    let mut games = Vec::new();
    for game in catalog.games().iter().cloned() {
        let (name, version) = (game.name.to_owned(), game.compatibility.version);
        let Coverage { regions, oldest_version, .. } = match game.is_outside {
            true => ask.context.read(move |tx| Coverage::of(tx, &game)).await?,
            false => Coverage::of_own(settings, &game),
        };
        games.push(GameVersions { name, version, oldest_version, regions });
    }
    Ok(Boot {
        regions: settings.regions(),
        games,
        needs_invitation: settings.needs_invitation,
        sends_mail: settings.mailer.is_some(),
        providers: settings.logic.providers.iter().map(|provider| provider.name.clone()).collect(),
    })
}

async fn list(ask: Arc<Ask>, _: ListGames) -> Result<Games> {
    Ok(Games { games: ask.context.catalog.games().iter().map(|game| game.describe()).collect() })
}

async fn services(ask: Arc<Ask>, _: GetServices) -> Result<Services> {
    Ok(ask.game.services.clone())
}

async fn content(Ask { context, .. }: Ask, Path(id): Path<String>) -> Result<impl IntoResponse> {
    let packed = match context.catalog.games().iter().find(|game| game.balance.id.to_string() == id) {
        Some(game) => Some(game.balance.packed.clone()),
        None => context.read(move |tx| kept(tx, &id)).await?,
    };
    let packed = packed.ok_or_else(|| Problem::missing("the server has no such content"))?;
    Ok(([(CONTENT_TYPE, MESSAGE_PACK), (CACHE_CONTROL, FOR_EVER)], packed))
}
