//! Events, and the charts of them.
//!
//! ```text
//! a client's batch -- intake --.                      .-- the events themselves --> export
//!                               >-- one transaction --<
//! the server's own events -----'                      '-- tallies by player and day --> charts
//! ```

mod batch;
mod charts;
mod comparing;
mod day;
mod event;
mod expiry;
mod export;
mod exposure;
mod intake;
mod own;
mod pseudonym;
mod streams;
mod tallies;

use axum::routing::get;
use matchlock_api::analytics::{
    EXPORT, GetDailyPlayers, GetFunnel, GetPerformance, GetRetention, GetWinRates,
};

pub use self::comparing::Reading;
use self::comparing::draw;
pub use self::expiry::expire;
pub use self::intake::Intake;
pub use self::own::{Stage, note_first_visit, note_match, note_purchase};
use crate::service::Service;

pub const SERVICE: Service = Service {
    name: "analytics",
    migrations: &[include_str!("analytics/1.sql")],
    routes: |routes| {
        routes.add_task(batch::receive);
        routes.add_task(|ask, GetDailyPlayers { scope }| draw(ask, scope, charts::daily_players));
        routes.add_task(|ask, GetRetention { scope }| draw(ask, scope, charts::retention));
        routes.add_task(|ask, GetFunnel { scope }| draw(ask, scope, charts::funnel));
        routes.add_task(|ask, GetWinRates { scope, mode }| {
            let game = ask.game.clone();
            draw(ask, scope, move |tx, slice| {
                let mode = mode.as_deref().map(|asked| charts::find_mode(tx, &game, asked)).transpose()?;
                charts::win_rates(tx, slice, mode.as_deref())
            })
        });
        routes.add_task(|ask, GetPerformance { scope }| draw(ask, scope, charts::performance));
        routes.add(exposure::list);
        routes.plain(EXPORT, get(export::respond));
    },
    records: &[
        (
            "analytics_pseudonyms",
            "SELECT game, first_day * 86400 AS first_day, client AS client_json
            FROM analytics_pseudonyms WHERE player = ?1",
        ),
        (
            "events",
            "SELECT description AS exposure_json, events AS events_json
            FROM analytics_pseudonyms AS mine
            JOIN analytics_batches AS batches ON batches.pseudonym = mine.id
            JOIN analytics_exposures AS exposures ON exposures.id = batches.exposure
            WHERE player = ?1 ORDER BY mine.id, batches.serial",
        ),
    ],
    sweep: |_| Ok(()),
};
