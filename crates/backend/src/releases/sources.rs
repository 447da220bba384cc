//! What an operator reads of a release.

use std::collections::BTreeSet;
use std::sync::Arc;

use matchlock_api::editing::{
    CompareReleases, DeviceRules, FindTexts, FoundTexts, GetDeviceRules, GetSources, ReleaseDifferences,
    SourceFile, Sources,
};
use matchlock_release::locale;
use matchlock_store::Json;

use super::{Parts, Release, changes, files, publishing};
use crate::context::Tx;
use crate::http::{Ask, Routes};
use crate::problem::{Problem, Result};
use crate::text;

/// Of all the texts in one reply.
const MAX_TEXT_BYTES: usize = 16 << 20;
const LONGEST_SEARCH: usize = 200;

pub fn routes(routes: &mut Routes) {
    routes.add_task(list);
    routes.add_task(compare);
    routes.add_task(device_rules);
    routes.add_task(find_texts);
}

/// The paths of the files that edits have changed since its content came from a folder.
pub fn edited(tx: &Tx, release: &str) -> Result<BTreeSet<String>> {
    let paths = tx.first("SELECT edited FROM releases WHERE id = ?1", &[&release])?;
    Ok(paths.map(|Json(paths)| paths).unwrap_or_default())
}

pub fn set_edited(tx: &Tx, release: &str, paths: BTreeSet<String>) -> Result {
    Ok(tx.run("UPDATE releases SET edited = ?2 WHERE id = ?1", &[&release, &Json(paths)]).map(drop)?)
}

/// The files at these paths, and the paths that have none.
pub fn describe(parts: &Parts, paths: &BTreeSet<String>) -> (Vec<SourceFile>, Vec<String>) {
    let (mut absent, mut size) = (paths.clone(), 0);
    let files = parts.sources.iter().filter(|(path, _)| absent.remove(path)).map(|(path, bytes)| {
        let text = str::from_utf8(bytes).ok().filter(|text| size + text.len() <= MAX_TEXT_BYTES);
        size += text.map_or(0, str::len);
        SourceFile { path: path.clone(), hash: files::hash(bytes), text: text.map(Into::into) }
    });
    (files.collect(), absent.into_iter().collect())
}

async fn list(ask: Arc<Ask>, call: GetSources) -> Result<Sources> {
    let release = match call.release {
        Some(id) => find(&ask, id).await?,
        None => ask.game.release.clone(),
    };
    let id = release.id().to_owned();
    let mut paths = ask.context.read(move |tx| edited(tx, &id)).await?;
    if call.edited != Some(true) {
        paths.extend(release.parts.sources.iter().map(|(path, _)| path.clone()));
    }
    let prefix = call.prefix.unwrap_or_default().to_lowercase();
    paths.retain(|path| path.starts_with(&prefix));
    let work = move || {
        let (files, removed) = describe(&release.parts, &paths);
        Sources { release: release.id().to_owned(), files, removed }
    };
    ask.context.labour(work).await
}

async fn compare(ask: Arc<Ask>, CompareReleases { from, to }: CompareReleases) -> Result<ReleaseDifferences> {
    let (from, to) = (find(&ask, from).await?, find(&ask, to).await?);
    let (changes, change_count) =
        ask.context.labour(move || changes::between(&from.parts, &to.parts)).await?;
    Ok(ReleaseDifferences { changes, change_count })
}

async fn device_rules(ask: Arc<Ask>, _: GetDeviceRules) -> Result<DeviceRules> {
    let release = &ask.game.release;
    let devices = release.parts.services.devices.clone().unwrap_or_default();
    Ok(DeviceRules { release: release.id().to_owned(), devices })
}

async fn find_texts(ask: Arc<Ask>, call: FindTexts) -> Result<FoundTexts> {
    if call.search.as_ref().is_some_and(|search| search.chars().count() > LONGEST_SEARCH) {
        return Err(Problem::invalid(format!("`search` can have {LONGEST_SEARCH} characters")));
    }
    let release = ask.game.release.clone();
    let work = move || locale::find(release.id(), &release.parts.sources, &call);
    ask.context.labour(work).await?.map_err(Problem::invalid)
}

/// One of the game's, which may be built in and so not stored.
async fn find(ask: &Ask, id: String) -> Result<Arc<Release>> {
    let release = match ask.context.catalog.listings().find(|game| game.release.id() == id) {
        Some(game) => game.release.clone(),
        None => Arc::new(publishing::read(&ask.context, id).await?),
    };
    if release.parts.game != ask.game.rules {
        let other = text::excerpt(&release.parts.game);
        return Err(Problem::missing(format!(
            "that release is for `{other}`, and not for `{}`",
            ask.game.rules
        )));
    }
    Ok(release)
}
