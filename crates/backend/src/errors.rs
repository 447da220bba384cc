//! Clients' errors, grouped by cause and release, and testers' logs.

mod cause;
mod groups;
mod intake;
mod logs;
mod scene;
mod scrub;

use std::time::Duration;

use matchlock_api::errors::LONGEST_WAIT;

use crate::clock::DAY;
use crate::context::Tx;
use crate::problem::Result;
use crate::service::Service;

/// Of a sample, and of a group or one of its releases after its last report.
const LIFETIME: Duration = DAY.saturating_mul(30);

/// A receipt outlasts every resending of its report, with a day to spare for clients' clocks.
const RECEIPT_LIFETIME: Duration = Duration::from_secs(LONGEST_WAIT as u64).saturating_add(DAY);

const LOG_LIFETIME: Duration = DAY.saturating_mul(90);

pub const SERVICE: Service = Service {
    name: "errors",
    migrations: &[include_str!("errors/1.sql")],
    routes: |routes| {
        routes.add_task(intake::report);
        routes.add(groups::list);
        routes.add(groups::inspect);
        routes.add(groups::resolve);
        routes.add(logs::upload);
        routes.add(logs::list);
        routes.add(logs::get);
    },
    records: &[
        (
            "error_players",
            "SELECT game, title FROM error_players JOIN error_groups ON id = cause WHERE player = ?1",
        ),
        ("error_samples", "SELECT scene AS scene_json, message, stack FROM error_samples WHERE player = ?1"),
        ("logs", "SELECT game, scene AS scene_json, body FROM logs WHERE player = ?1"),
    ],
    sweep,
};

fn sweep(tx: &Tx) -> Result {
    let expired = tx.now - LIFETIME;
    tx.run("DELETE FROM error_groups WHERE latest < ?1", &[&expired])?;
    tx.run("DELETE FROM error_releases WHERE latest < ?1", &[&expired])?;
    tx.run("DELETE FROM error_samples WHERE id < ?1", &[&expired.as_id()])?;
    tx.run("DELETE FROM error_receipts WHERE made < ?1", &[&(tx.now - RECEIPT_LIFETIME)])?;
    tx.run("DELETE FROM logs WHERE id < ?1", &[&(tx.now - LOG_LIFETIME).as_id()])?;
    Ok(())
}
