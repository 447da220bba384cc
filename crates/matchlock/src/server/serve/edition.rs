//! Every game with one version of its content, as the server's flags change it.

use matchlock_backend::Listing;
use matchlock_host::HostedGame;
use tokio::sync::mpsc;

use super::options::Settings;
use super::view;
use crate::server::failure::{Failure, Result};
use crate::server::games::{Games, Prepared};
use crate::server::{outside, release};

/// For the backend, and for the host.
pub type Edition = (Vec<Listing>, Vec<HostedGame>);

pub fn prepare(games: &Games, settings: &Settings) -> Result<Edition> {
    let folders = settings.content.as_deref().map(|folder| games.content_in(folder)).transpose()?;
    let views = settings.view.as_deref().map(|folder| view::owners(folder, games)).transpose()?;
    let prepared = games.iter().map(|game| {
        let folder = folders.iter().flatten().find(|(owner, _)| owner.name() == game.name());
        let Prepared { schema, built, hosted, rules } = game.prepare(folder.map(|(_, path)| &**path))?;
        let mut modes = built.release.parts.modes.clone();
        modes
            .iter_mut()
            .for_each(|mode| mode.time_limit = settings.overrules.time_limit.unwrap_or(mode.time_limit));
        release::check_modes(&modes, &schema, settings.countdown)?;
        let mut listing = Listing::new(&schema, built, game.bundle(), settings.overrules).with_rules(rules);
        if let Some((_, folder)) = views.iter().flatten().find(|(owner, _)| owner.name() == game.name()) {
            listing = listing.with_draft(view::read(folder, &settings.storage.data)?);
        }
        Ok((listing, hosted))
    });
    let (mut listings, hosted) = prepared.collect::<Result<Edition>>()?;
    add_outside(&mut listings, games, settings)?;
    Ok((listings, hosted))
}

/// One that has the whole content folder to itself is the default.
fn add_outside(listings: &mut Vec<Listing>, games: &Games, settings: &Settings) -> Result {
    let Some(content) = &settings.content else { return Ok(()) };
    for (folder, built) in outside::load(content, games)? {
        listings.insert(
            if folder == *content { 0 } else { listings.len() },
            Listing::outside(built, settings.overrules),
        );
    }
    Ok(())
}

/// `offered` names the games so far. None may go, since its hosts have matches to report.
pub fn reload(games: &Games, settings: &Settings, offered: &mut Vec<&str>, publish: &mpsc::Sender<Edition>) {
    let load = || {
        let edition = prepare(games, settings)?;
        let names: Vec<_> = edition.0.iter().map(Listing::name).collect();
        if let Some(gone) = offered.iter().find(|name| !names.contains(name)) {
            return Err(Failure::refused(format!(
                "the game `{gone}` is gone: to remove it, restart the server"
            )));
        }
        *offered = names;
        Ok(edition)
    };
    match release::guarded(load) {
        // It fails only once the server has stopped.
        Ok(edition) => drop(publish.blocking_send(edition)),
        Err(faults) => {
            faults.lines().for_each(|fault| tracing::error!("{fault}"));
            tracing::warn!("matches keep the last good content");
        }
    }
}
