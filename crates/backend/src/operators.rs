//! Who may use the admin routes, and what they have done.

mod audit;
mod roster;

pub use audit::Deed;
pub use roster::{Operator, identify};

use crate::service::Service;

pub const SERVICE: Service = Service {
    name: "operators",
    migrations: &[include_str!("operators/1.sql")],
    routes: |routes| {
        roster::routes(routes);
        routes.add(audit::list);
    },
    records: &[("audit_log", "SELECT at, action, game FROM audit_log WHERE player = ?1 ORDER BY id")],
    sweep: |_| Ok(()),
};
