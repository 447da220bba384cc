//! Runs of scenarios.

use crate::service::Service;

pub const SERVICE: Service =
    Service { name: "playtests", migrations: &[], routes: |_| {}, records: &[], sweep: |_| Ok(()) };
