//! Stores this node's own builds for the others. A server that is alone stores none.

use std::sync::Arc;

use tokio::sync::Mutex;

use super::{HOLD_TIME, id_of, offer};
use crate::catalog::{Listing, Packed};
use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::problem::{Problem, Result};
use crate::releases::files;

#[derive(Default)]
pub struct Sharing(Mutex<Option<Shared>>);

struct Shared {
    games: Vec<Arc<Listing>>,
    ids: Vec<String>,
    /// When it last said that it has them.
    held: Time,
}

pub async fn share(context: &Arc<Context>) -> Result {
    let mut shared = context.following.sharing.0.lock().await;
    *shared = Some(store(context).await?);
    Ok(())
}

/// Says that this node still has its builds, and stores them again if its content has changed.
pub async fn keep_shared(context: &Arc<Context>) -> Result {
    let (mut shared, now) = (context.following.sharing.0.lock().await, context.settings.clock.now());
    let Some(shared) = &mut *shared else { return Ok(()) };
    let mut is_stored =
        shared.games.iter().map(Arc::as_ptr).eq(context.catalog.own().iter().map(Arc::as_ptr));
    if is_stored && now.since(shared.held) >= HOLD_TIME / 3 {
        let ids = shared.ids.clone();
        is_stored = context.write(move |tx| hold(tx, &ids)).await?;
    } else if is_stored {
        return Ok(());
    }
    if !is_stored {
        *shared = store(context).await?;
    }
    shared.held = now;
    Ok(())
}

/// Says whether all are still there.
fn hold(tx: &Tx, ids: &[String]) -> Result<bool> {
    let hold = |id| tx.run("UPDATE builds SET held = ?2, needed = ?2 WHERE id = ?1", &[id, &tx.now]);
    ids.iter().try_fold(true, |all, id| Ok(hold(id)? == 1 && all))
}

async fn store(context: &Arc<Context>) -> Result<Shared> {
    let (games, pages, mut ids) = (context.catalog.own(), context.settings.pages, Vec::new());
    for game in games.clone() {
        let Some(Packed { call, stock }) = context.labour(move || game.pack(pages)).await? else { continue };
        let missing = offer(context, call.clone()).await?;
        for hash in &missing {
            files::store(context, hash.clone(), stock.0[hash].clone()).await?;
        }
        ids.push(id_of(&call.build));
        if !missing.is_empty() && !offer(context, call).await?.is_empty() {
            return Err(Problem::unavailable("the blob store has lost a file that it was just given"));
        }
    }
    Ok(Shared { games, ids, held: context.settings.clock.now() })
}
