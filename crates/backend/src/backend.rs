//! Puts the services together, and runs their background work.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use matchlock_protocol::hosting::{MatchEnded, Receipt, Recording, Reporting};
use matchlock_protocol::ticket::TicketKey;
use matchlock_store::{Blobs, Database, Location};
use tokio::runtime::Handle;
use tokio::sync::{Notify, Semaphore};
use tokio::time::{sleep, timeout};

use crate::analytics::{self, Intake, Reading};
use crate::catalog::{Catalog, Listing};
use crate::chat::{self, Feeds};
use crate::clock::HOUR;
use crate::context::Context;
use crate::flags::{self, Switches};
use crate::http::{self, Limits, Routes};
use crate::matches::Watch;
use crate::presence::Movers;
use crate::problem::Result;
use crate::pushes::{self, Hub};
use crate::releases::{self, Following};
use crate::replays::Shelf;
use crate::service::{self, SERVICES};
use crate::{
    Clock, File, Front, HostEntry, Limited, Logic, Mailer, OperatorToken, activity, health, inbox, leagues,
    matches, matchmaking, replays,
};

/// Between passes of the matchmaker: at least, and at most.
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

const UPKEEP_INTERVAL: Duration = Duration::from_secs(2);
const FOLLOWING_INTERVAL: Duration = Duration::from_secs(1);

pub struct Settings {
    pub pages: &'static [File],
    pub hosts: Vec<HostEntry>,
    /// How long a new match waits for its players to connect.
    pub countdown: Duration,
    pub key: TicketKey,
    pub admin_token: OperatorToken,
    pub host_token: OperatorToken,
    pub front: Front,
    pub limited: Limited,
    /// Pages may connect to this port, besides their own.
    pub webtransport_port: Option<u16>,
    /// URLs, in ASCII, that have `/v1/files` too.
    pub mirrors: Vec<String>,
    pub database: Location,
    pub blobs: Blobs,
    /// The folder into which the host records.
    pub spool: PathBuf,
    /// How old a running match's ticks must be before anyone may watch them.
    pub spectator_delay: Duration,
    /// How long a replay is kept, unless it is pinned.
    pub retention: Duration,
    pub chat_retention: Duration,
    pub event_retention: Duration,
    pub needs_invitation: bool,
    pub mailer: Option<Mailer>,
    /// It has no [faults](Logic::faults).
    pub logic: Logic,
    pub clock: Clock,
}

#[derive(Clone)]
pub struct Backend(Arc<Context>);

impl Backend {
    /// Opens the database. The first of `games` is the default.
    pub async fn open(
        settings: Settings,
        games: Vec<Listing>,
    ) -> std::result::Result<Self, matchlock_store::Error> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let database = Database::open(&settings.database, service::migrations()).await?;
        let newest_match = database.read(replays::newest).await?;
        let backend = Self(Arc::new(Context {
            database,
            catalog: Catalog::new(games),
            following: Following::default(),
            switches: Switches::default(),
            limits: Limits::default(),
            hub: Hub::default(),
            feeds: Feeds::default(),
            movers: Movers::default(),
            shelf: Shelf::new(settings.spool.clone(), settings.spectator_delay),
            outside: Watch::default(),
            intake: Intake::default(),
            reading: Reading::default(),
            nudge: Notify::new(),
            next_match_id: newest_match.map_or(0, |id| id.0 + 1).into(),
            heavy_work: Arc::new(Semaphore::new(cores.div_ceil(2))),
            runtime: Handle::current(),
            settings,
        }));
        backend.follow().await;
        Ok(backend)
    }

    /// Every route, and `others` too, under the same limits and headers.
    pub fn router(&self, others: Router) -> Router {
        let (context, mut routes) = (&self.0, Routes::default());
        SERVICES.iter().for_each(|service| (service.routes)(&mut routes));
        activity::routes(&mut routes);
        health::routes(&mut routes, &context.settings.logic);
        let files = http::files(context);
        let policy = http::content_policy(context.settings.webtransport_port, &context.settings.mirrors);
        routes.finish(context).merge(files).merge(others).layer(from_fn_with_state(policy, http::guard))
    }

    /// Replaces the content that is built in: these are the same games.
    pub fn offer(&self, games: Vec<Listing>) {
        self.0.catalog.offer(games);
        pushes::tell_everyone_now(&self.0, pushes::passing("boot"));
    }

    /// Does the background work for ever.
    pub async fn run(&self) {
        let matchmaking = async {
            loop {
                self.make_matches().await;
                sleep(SHORTEST_PAUSE).await;
                let _ = timeout(LONGEST_PAUSE - SHORTEST_PAUSE, self.0.nudge.notified()).await;
            }
        };
        let upkeep = async {
            loop {
                self.keep_up().await;
                sleep(UPKEEP_INTERVAL).await;
            }
        };
        let sweeping = async {
            loop {
                self.sweep().await;
                sleep(HOUR).await;
            }
        };
        let following = async {
            loop {
                sleep(FOLLOWING_INTERVAL).await;
                self.follow().await;
            }
        };
        let storing = async {
            loop {
                sleep(UPKEEP_INTERVAL).await;
                self.store_content().await;
            }
        };
        tokio::join!(matchmaking, upkeep, sweeping, following, storing);
    }

    /// Copies to the blob store what replays need of the content that is built in.
    pub async fn store_content(&self) {
        log("storing content", releases::store_built_in(&self.0).await);
    }

    /// Takes in what was killed or published elsewhere, or by a request that was cut short.
    pub async fn follow(&self) {
        log("following flags", flags::follow(&self.0).await);
        log("following releases", releases::follow(&self.0).await);
    }

    /// One pass over the queues, and then the opening of each match whose picks are over.
    pub async fn make_matches(&self) {
        log("matchmaking", matchmaking::pass(&self.0).await);
        log("opening matches", matches::open_due(&self.0).await);
    }

    /// Voids matches that their host has lost, ends seasons, announces letters, and sees to players who have gone.
    pub async fn keep_up(&self) {
        log("checking hosts", matches::void_lost(&self.0).await);
        log("checking outside hosts", matches::void_silent(&self.0).await);
        log("seeing off players", activity::see_off(&self.0).await);
        log("ending seasons", leagues::pay_seasons(&self.0).await);
        log("announcing letters", self.0.read(inbox::announce_due).await);
        self.0.shelf.tidy();
    }

    /// Deletes what has expired.
    pub async fn sweep(&self) {
        for service in SERVICES {
            log(service.name, self.0.write(service.sweep).await);
        }
        log("deleting messages", self.0.drain(chat::expire).await);
        log("deleting events", self.0.drain(analytics::expire).await);
        log("deleting letters", self.0.drain(inbox::expire).await);
        log("deleting replays", replays::delete_expired(&self.0).await);
        log("deleting releases", releases::delete_unused(&self.0).await);
    }
}

/// Each piece of background work is tried again in its next round.
fn log(work: &str, result: Result) {
    if let Err(problem) = result {
        tracing::warn!(work, cause = ?problem.detail, "background work failed");
    }
}

impl Reporting for Backend {
    fn report(&self, ended: MatchEnded) -> Receipt<'_> {
        Box::pin(async { self.0.write(move |tx| matches::settle(tx, &ended)).await.map_err(|it| it.detail) })
    }

    fn deliver(&self, recording: Recording) -> Receipt<'_> {
        Box::pin(async { replays::take_in(&self.0, recording).await.map_err(|it| it.detail) })
    }
}
