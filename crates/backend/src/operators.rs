//! Who may use the admin routes, and what they have done.

use crate::service::Service;

pub const SERVICE: Service =
    Service { name: "operators", migrations: &[], routes: |_| {}, records: &[], sweep: |_| Ok(()) };
