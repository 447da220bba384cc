//! Puts the services together.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::HeaderValue;
use axum::middleware::from_fn_with_state;
use matchlock_protocol::hosting::{Ending, Hosting, MatchEnded};
use matchlock_protocol::ticket::TicketKey;

use crate::catalog::{self, Catalog, Listing};
use crate::files::{self, File};
use crate::replays::{self, Shelf};
use crate::tickets::{self, Tickets};
use crate::{AdminToken, Front, guard, health};

pub struct Settings {
    pub pages: &'static [File],
    /// The first is the default.
    pub games: Vec<Listing>,
    /// How long a new match waits for more players.
    pub countdown: Duration,
    pub key: TicketKey,
    pub admin_token: AdminToken,
    pub front: Front,
    /// Pages may connect to this port, besides their own.
    pub webtransport_port: Option<u16>,
    /// The folder into which the host records.
    pub replays: PathBuf,
    /// How old a running match's ticks must be before anyone may watch them.
    pub spectator_delay: Duration,
}

pub struct Backend {
    routes: Router,
    catalog: Arc<Catalog>,
    tickets: Arc<Tickets>,
    content_policy: HeaderValue,
}

impl Backend {
    pub fn new(settings: Settings, host: Arc<dyn Hosting>) -> Self {
        let Settings { pages, games, countdown, key, admin_token, front, webtransport_port, .. } = settings;
        let shelf = Arc::new(Shelf::open(settings.replays, settings.spectator_delay));
        let (files, catalog) = (files::router(pages, &games), Arc::new(Catalog::default()));
        catalog.offer(games);
        let tickets =
            Tickets::new(catalog.clone(), host.clone(), shelf.clone(), key, countdown, front.clone());
        let tickets = Arc::new(tickets);
        let routes = files
            .merge(catalog::router(catalog.clone()))
            .merge(tickets::router(tickets.clone()))
            .merge(replays::router(shelf, front))
            .merge(health::router(host, admin_token));
        Self { routes, catalog, tickets, content_policy: guard::content_policy(webtransport_port) }
    }

    /// Every route, and `others` too, under the same limits and headers.
    pub fn router(&self, others: Router) -> Router {
        self.routes.clone().merge(others).layer(from_fn_with_state(self.content_policy.clone(), guard::guard))
    }

    /// New matches are made from these: the same games, with new content.
    pub fn offer(&self, games: Vec<Listing>) {
        self.catalog.offer(games);
    }

    /// Takes a host's word that a match is over.
    pub async fn match_ended(&self, MatchEnded { id, ending }: MatchEnded) {
        self.tickets.withdraw(id).await;
        match ending {
            Ending::Finished(tick, outcome) => {
                let winner = outcome.winner.map(|team| team.0);
                tracing::info!(%id, %tick, winner, "match finished");
            }
            Ending::Abandoned => tracing::info!(%id, "match abandoned"),
            Ending::Fault(message) => tracing::error!(%id, ?message, "match ended by a panic"),
            Ending::Shutdown => tracing::info!(%id, "match ended by the shutdown"),
        }
    }
}
