//! Keeps this node's catalogue as the database says.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{Mutex, MutexGuard};

use super::Release;
use super::publications::{self, Entry};
use crate::catalog::Offer;
use crate::context::{Context, Tx, unblock};
use crate::problem::Result;
use crate::pushes;

/// Whoever holds it is the only one to change the catalogue.
#[derive(Default)]
pub struct Following(Mutex<Followed>);

#[derive(Default)]
pub struct Followed {
    /// By the id of each publication that some version has. It is `None` for one that the game's rules refuse.
    loaded: HashMap<i64, Option<Offer>>,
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
    /// A release that cannot be used is passed over, so that the server runs and can be given another.
    pub async fn catch_up(&mut self, context: &Arc<Context>) -> Result {
        let (mut loaded, mut had) = (HashMap::new(), Vec::<Entry>::new());
        for entry in context.read(publications::standing).await? {
            if entry.is_hidden_by(had.iter()) {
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
                Err(problem) => {
                    tracing::error!(release = entry.release, cause = ?problem.detail, "a published release cannot be read")
                }
            }
        }
        if loaded.len() != self.loaded.len() || loaded.keys().any(|id| !self.loaded.contains_key(id)) {
            context.catalog.publish(had.iter().filter_map(|entry| loaded[&entry.id].clone()).collect());
            pushes::tell_everyone_now(context, pushes::passing("boot"));
            self.loaded = loaded;
        }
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
