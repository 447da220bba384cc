//! Wakes a heartbeat that waits, and notices a host that sends none.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use matchlock_protocol::admission::MatchId;
use tokio::sync::Notify;

use super::registry;
use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::matches::opening;
use crate::problem::Result;

/// After so long a host is taken for dead.
pub const SILENCE: Duration = Duration::from_secs(20);

/// With more than this between two looks, the backend or its database was away, and heard no host.
const LONGEST_GAP: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Watch {
    /// By host.
    bells: Mutex<HashMap<String, Arc<Notify>>>,
    /// The first and the last of the looks that had no gap between them.
    looks: Mutex<Option<(Time, Time)>>,
}

impl Watch {
    /// It remembers a ring that nobody was waiting for.
    pub(super) fn bell(&self, host: &str) -> Arc<Notify> {
        self.bells.lock().unwrap_or_else(PoisonError::into_inner).entry(host.to_owned()).or_default().clone()
    }

    pub(super) fn forget(&self, host: &str) {
        self.bells.lock().unwrap_or_else(PoisonError::into_inner).remove(host);
    }

    /// Returns for how long hosts have been able to reach the backend.
    fn note_look(&self, now: Time) -> Duration {
        let mut looks = self.looks.lock().unwrap_or_else(PoisonError::into_inner);
        let first = looks.filter(|&(_, last)| now.since(last) <= LONGEST_GAP).map_or(now, |(first, _)| first);
        *looks = Some((first, now));
        now.since(first)
    }
}

/// Tells a host that it has news.
pub fn ring(tx: &Tx, host: &str) {
    let host = host.to_owned();
    tx.afterwards(move |context| context.outside.bell(&host).notify_one());
}

/// Removes hosts that are silent, and voids matches that are long past their time limit. After an outage of its own,
/// the backend first gives every host the time to be heard again.
pub async fn void_silent(context: &Arc<Context>) -> Result {
    let work = |tx: &Tx| {
        let silent: Vec<String> =
            tx.all("SELECT name FROM outside_hosts WHERE seen < ?1", &[&(tx.now - SILENCE)])?;
        let overdue: Vec<MatchId> =
            tx.all("SELECT id FROM matches WHERE outside_deadline < ?1", &[&tx.now])?;
        if tx.context.outside.note_look(tx.now) < SILENCE || (silent.is_empty() && overdue.is_empty()) {
            return Ok(Vec::new());
        }
        tx.require_write()?;
        overdue.into_iter().try_for_each(|id| opening::give_up(tx, id))?;
        silent.iter().try_for_each(|host| registry::remove(tx, host)).map(|()| silent)
    };
    for host in context.read(work).await? {
        tracing::warn!(?host, "a host fell silent, and its matches are void");
    }
    Ok(())
}
