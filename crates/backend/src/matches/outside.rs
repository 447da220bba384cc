//! Matches on a studio's own dedicated servers. Such a host only calls the backend, and is never called.
//!
//! ```text
//! picks end --> offered in each heartbeat's reply -- a heartbeat lists it --> open -- its result --> settled
//!                  `-- none does: its tickets go back          `-- one does not, or none comes: void
//! ```
//!
//! The registry and the orders are rows, and each heartbeat says all that its host has. So a lost reply, or a restart
//! of either side, needs no step of its own.

mod heartbeat;
mod registry;
mod report;
mod tickets;
mod watch;

pub use self::registry::{choose, hosts_of, least_busy_beside, statuses};
pub use self::watch::{Watch, ring, void_silent};
use crate::http::Routes;
use crate::problem::{Problem, Result};

const LONGEST_ID: usize = 64;

pub fn routes(routes: &mut Routes) {
    routes.add_task(heartbeat::beat);
    routes.add(registry::retire);
    routes.add(tickets::check);
    routes.add(report::result);
    routes.add(report::void);
}

/// What the tables call the host of this id. No host of our own has such a name.
fn host_name(id: &str) -> Result<String> {
    let is_plain = id.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.:".contains(&it));
    if !is_plain || !(1..=LONGEST_ID).contains(&id.len()) {
        return Err(Problem::invalid(format!(
            "a host's id is 1 to {LONGEST_ID} letters, digits, `-`, `_`, `.` and `:`"
        )));
    }
    Ok(format!("outside/{id}"))
}
