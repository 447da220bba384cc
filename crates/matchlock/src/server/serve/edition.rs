//! Every game with one version of its content, as the server's flags change it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use matchlock_backend::{Balance, Listing};
use matchlock_core::Mode;
use matchlock_host::HostedGame;
use tokio::sync::mpsc;

use super::options::Settings;
use super::view;
use crate::server::check;
use crate::server::failure::{Failure, Result};
use crate::server::games::{Games, Prepared};
use crate::server::outside::{self, Outside};

/// For the backend, and for the host.
pub type Edition = (Vec<Listing>, Vec<HostedGame>);

pub fn prepare(games: &Games, settings: &Settings) -> Result<Edition> {
    let folders = settings.content.as_deref().map(|folder| games.content_in(folder)).transpose()?;
    let views = settings.view.as_deref().map(|folder| view::owners(folder, games)).transpose()?;
    let prepared = games.iter().map(|game| {
        let folder = folders.iter().flatten().find(|(owner, _)| owner.name() == game.name());
        let Prepared { schema, modes, packed, services, hosted, tune } =
            game.prepare(folder.map(|(_, path)| &**path))?;
        let (checked, time_limit, countdown) = (schema.clone(), settings.time_limit, settings.countdown);
        let balance = move |(packed, mut modes): (_, Vec<Mode>)| {
            modes.iter_mut().for_each(|mode| mode.time_limit = time_limit.unwrap_or(mode.time_limit));
            check::modes(&modes, &checked, countdown).map(|()| Balance::new(packed, modes))
        };
        let mut listing =
            Listing::new(game.name(), &schema, balance((packed, modes))?, services, game.bundle());
        if let Some((_, folder)) = views.iter().flatten().find(|(owner, _)| owner.name() == game.name()) {
            listing = listing.with_draft(view::read(folder, &settings.storage.data)?);
        }
        overrule_queues(&mut listing, settings);
        Ok((listing.with_tuner(move |overrides| guarded(|| balance(tune(overrides)?))), hosted))
    });
    let (mut listings, hosted) = prepared.collect::<Result<Edition>>()?;
    add_outside(&mut listings, games, settings)?;
    Ok((listings, hosted))
}

/// One that has the whole content folder to itself is the default.
fn add_outside(listings: &mut Vec<Listing>, games: &Games, settings: &Settings) -> Result {
    let Some(content) = &settings.content else { return Ok(()) };
    for Outside { folder, game, services } in outside::load(content, games)? {
        let mut listing = game.into_listing(services, settings.time_limit);
        overrule_queues(&mut listing, settings);
        listings.insert(if folder == *content { 0 } else { listings.len() }, listing);
    }
    Ok(())
}

fn overrule_queues(listing: &mut Listing, settings: &Settings) {
    for queue in listing.queues_mut() {
        queue.bots |= settings.bots_after.is_some();
        queue.bots_after = settings.bots_after.map_or(queue.bots_after, |time| time.as_secs_f64());
        queue.pick_time = settings.pick_time.map_or(queue.pick_time, |time| time.as_secs_f64());
    }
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
    match guarded(load) {
        // It fails only once the server has stopped.
        Ok(edition) => drop(publish.blocking_send(edition)),
        Err(faults) => {
            faults.lines().for_each(|fault| tracing::error!("{fault}"));
            tracing::warn!("matches keep the last good content");
        }
    }
}

/// A game's own check may panic on what it did not foresee.
fn guarded<T>(load: impl FnOnce() -> Result<T>) -> std::result::Result<T, String> {
    let loaded = catch_unwind(AssertUnwindSafe(load));
    let loaded = loaded.map_err(|_| "the game panicked while it checked its content".to_owned())?;
    loaded.map_err(|(Failure::Refused(faults) | Failure::WrongCall(faults))| faults)
}
