//! Keeps this node's catalogue as the database says.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use super::Release;
use super::publications::{self, Entry};
use crate::catalog::Offer;
use crate::clock::Time;
use crate::context::{Context, Tx, unblock};
use crate::problem::{Problem, Result};
use crate::pushes;

const RETRY_PAUSE: Duration = Duration::from_secs(15);

/// Whoever holds it is the only one to change the catalogue.
#[derive(Default)]
pub struct Following(Mutex<Followed>);

#[derive(Default)]
pub struct Followed {
    /// By the id of each publication that some version has. It is `None` for one that the game's rules refuse.
    loaded: HashMap<i64, Option<Offer>>,
    /// Those that the catalogue was last given.
    offered: Vec<i64>,
    /// When to read again each that could not be read.
    unread: HashMap<i64, Time>,
}

pub async fn follow(context: &Arc<Context>) -> Result {
    context.following.lock().await.catch_up(context).await
}

impl Following {
    pub(super) async fn lock(&self) -> MutexGuard<'_, Followed> {
        self.0.lock().await
    }
}

impl Followed {
    pub fn try_again(&mut self) {
        self.unread.clear();
    }

    /// For a publication that this node has made, and so need not read.
    pub fn expect(&mut self, id: i64, offer: Offer) {
        self.loaded.insert(id, Some(offer));
    }

    /// A release that cannot be used is passed over, so that the server runs and can be given another.
    pub async fn catch_up(&mut self, context: &Arc<Context>) -> Result {
        let (mut loaded, mut had, now) = (HashMap::new(), Vec::<Entry>::new(), context.settings.clock.now());
        self.unread.retain(|_, next_try| *next_try > now);
        for entry in context.read(publications::standing).await? {
            if entry.is_hidden_by(had.iter()) || self.unread.contains_key(&entry.id) {
                continue;
            }
            let found = match self.loaded.get(&entry.id) {
                Some(known) => Ok(known.clone()),
                None => load(context, &entry).await,
            };
            match found {
                Ok(found) => {
                    had.extend(found.is_some().then(|| entry.clone()));
                    loaded.insert(entry.id, found);
                }
                Err(Problem { detail, .. }) => {
                    tracing::error!(release = entry.release, cause = ?detail, "a release cannot be read");
                    self.unread.insert(entry.id, now + RETRY_PAUSE);
                }
            }
        }
        let offered: Vec<_> = had.iter().map(|entry| entry.id).collect();
        if offered != self.offered {
            context.catalog.publish(offered.iter().filter_map(|id| loaded[id].clone()).collect());
            pushes::tell_everyone_now(context, pushes::passing("boot"));
        }
        (self.loaded, self.offered) = (loaded, offered);
        Ok(())
    }
}

async fn load(context: &Arc<Context>, entry: &Entry) -> Result<Option<Offer>> {
    let Entry { game, release: id, versions, .. } = entry.clone();
    let Ok(built_in) = context.catalog.built_in(&game) else { return Ok(None) };
    let (hash, blobs) =
        (context.read(move |tx: &Tx| super::find(tx, &id)).await?, context.settings.blobs.clone());
    let release = unblock(move || Release::read(&blobs, &hash)).await??;
    let (vetted, release) =
        context.labour(move || (built_in.vet(&release.parts, &versions), release)).await?;
    match &vetted {
        Ok(_) => {
            tracing::info!(game, release = release.id(), channel = ?entry.channel, "serving a published release")
        }
        Err(cause) => tracing::error!(
            game,
            release = release.id(),
            ?cause,
            "a published release does not fit this build, and is passed over"
        ),
    }
    Ok(vetted.ok().map(|modes| Offer {
        channel: entry.channel,
        versions: entry.versions.clone(),
        release: Arc::new(release),
        modes,
    }))
}
