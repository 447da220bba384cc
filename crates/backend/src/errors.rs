//! Clients' errors and logs.

use crate::service::Service;

pub const SERVICE: Service =
    Service { name: "errors", migrations: &[], routes: |_| {}, records: &[], sweep: |_| Ok(()) };
