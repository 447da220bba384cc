//! Matches on a studio's own dedicated servers, which call routes that any language can.

mod orders;
mod report;
mod tickets;

use matchlock_api::Done;
use matchlock_api::hosts::RetireHost;

use super::departure;
use crate::hosts::registry;
use crate::http::{Host, Routes};
use crate::problem::Result;

pub fn routes(routes: &mut Routes) {
    routes.add_task(orders::beat);
    routes.add(|tx, _: &Host, RetireHost { host }: &RetireHost| {
        departure::remove(tx, &host_name(host)?).map(|()| Done {})
    });
    routes.add(tickets::check);
    routes.add(report::result);
    routes.add(report::void);
}

/// What the tables call the host of this id. No host of our own has such a name.
fn host_name(id: &str) -> Result<String> {
    registry::check_name(id).map(|()| format!("outside/{id}"))
}
