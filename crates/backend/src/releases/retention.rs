//! A release is kept while a publication, a build or a replay names it, and a file while a release or a build does.

use std::sync::Arc;

use super::{builds, files};
use crate::clock::DAY;
use crate::context::{Context, Tx};
use crate::http::download::store_failed;
use crate::problem::Result;
use crate::replays;

const BATCH: u32 = 500;

/// The content inside a binary is stored once a replay needs it, since the next binary may have other content.
pub async fn store_built_in(context: &Arc<Context>) -> Result {
    builds::keep_shared(context).await?;
    for game in context.catalog.own().into_iter().filter(|game| !game.is_outside) {
        let id = game.release.id().to_owned();
        if context.read(move |tx| Ok(super::find(tx, &id).is_err() && replays::need(tx, &id)?)).await? {
            for (hash, bytes) in &game.stock.0 {
                files::store(context, hash.clone(), bytes.clone()).await?;
            }
            context.write(move |tx| super::register(tx, &game.release)).await?;
        }
    }
    Ok(())
}

/// Files are marked first and their rows deleted last. So no publish counts on one that is going.
pub async fn delete_unused(context: &Arc<Context>) -> Result {
    context.write(builds::delete_unneeded).await?;
    context.write(delete_releases).await?;
    loop {
        let hashes = context.write(mark_files).await?;
        if hashes.is_empty() {
            return Ok(());
        }
        let keys = hashes.iter().map(|hash| files::key(hash)).collect::<Result<Vec<_>>>()?;
        context
            .with_blobs(move |blobs| keys.iter().try_for_each(|key| blobs.delete(key)).map_err(store_failed))
            .await?;
        let forget = move |tx: &Tx| {
            hashes
                .iter()
                .try_for_each(|hash| Ok(tx.run("DELETE FROM files WHERE hash = ?1", &[hash]).map(drop)?))
        };
        context.write(forget).await?;
    }
}

fn delete_releases(tx: &Tx) -> Result {
    let sql = "SELECT id FROM releases
        WHERE touched < ?1 AND id NOT IN (SELECT release FROM publications UNION SELECT release FROM builds)";
    for id in tx.all::<String>(sql, &[&(tx.now - DAY)])? {
        if !replays::need(tx, &id)? {
            tx.run("DELETE FROM releases WHERE id = ?1", &[&id])?;
        }
    }
    Ok(())
}

fn mark_files(tx: &Tx) -> Result<Vec<String>> {
    let sql = "UPDATE files SET state = 'expired' WHERE hash IN (
        SELECT hash FROM files AS unused
        WHERE touched < ?1 AND NOT EXISTS (SELECT 1 FROM release_files WHERE release_files.hash = unused.hash)
            AND NOT EXISTS (SELECT 1 FROM build_files WHERE build_files.hash = unused.hash)
        LIMIT ?2
    ) RETURNING hash";
    Ok(tx.all(sql, &[&(tx.now - DAY), &BATCH])?)
}
