//! Events, and the charts of them.

use crate::service::Service;

pub const SERVICE: Service =
    Service { name: "analytics", migrations: &[], routes: |_| {}, records: &[], sweep: |_| Ok(()) };
