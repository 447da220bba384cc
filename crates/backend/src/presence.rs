//! Whether a player is offline, in the lobby or in a battle. It is read from their sockets and seats, and never stored.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use matchlock_api::friends::Presence;
use matchlock_protocol::admission::PlayerId;

use crate::context::{Context, Tx};
use crate::matches::{self, Battle};
use crate::problem::Result;
use crate::{clans, friends, pushes};

/// Changes are gathered for so long, so that a crowd which comes or goes at once costs few transactions.
const GATHERING: Duration = Duration::from_millis(200);
const BATCH: usize = 200;

/// The players whose friends and clan-mates have yet to hear of a change.
#[derive(Default)]
pub struct Movers(Mutex<HashSet<PlayerId>>);

pub fn of(tx: &Tx, player: PlayerId) -> Result<(Presence, Option<Battle>)> {
    let battle = matches::battle(tx, player)?;
    let presence = match battle {
        Some(_) => Presence::Battle,
        None if tx.context.hub.is_listening(player) => Presence::Lobby,
        None => Presence::Offline,
    };
    Ok((presence, battle))
}

pub fn announce(tx: &Tx, player: PlayerId) {
    tx.afterwards(move |context| note(context, player));
}

pub fn note(context: &Arc<Context>, player: PlayerId) {
    let mut movers = context.movers.lock();
    if movers.insert(player) && movers.len() == 1 {
        drop(movers);
        context.runtime.spawn(tell(context.clone()));
    }
}

async fn tell(context: Arc<Context>) {
    tokio::time::sleep(GATHERING).await;
    let movers = Vec::from_iter(std::mem::take(&mut *context.movers.lock()));
    for movers in movers.chunks(BATCH).map(<[_]>::to_vec) {
        match context.read(move |tx| onlookers(tx, &movers)).await {
            Ok(onlookers) => context.hub.post(&onlookers, &pushes::passing("presence")),
            Err(problem) => tracing::warn!(cause = ?problem.detail, "a change of presence was not pushed"),
        }
    }
}

fn onlookers(tx: &Tx, movers: &[PlayerId]) -> Result<Vec<PlayerId>> {
    let mut onlookers = HashSet::new();
    for &player in movers {
        onlookers.extend(friends::of(tx, player)?);
        onlookers.extend(clans::mates(tx, player)?);
    }
    Ok(Vec::from_iter(onlookers))
}

impl Movers {
    fn lock(&self) -> MutexGuard<'_, HashSet<PlayerId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
