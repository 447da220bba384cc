//! The games on offer, each with the content that its clients have.

mod check;
mod listing;
mod outside;

use std::ops::RangeInclusive;
use std::sync::{Arc, PoisonError, RwLock};

use matchlock_api::releases::Channel;
use matchlock_core::Mode;

pub use self::check::check_services;
pub use self::listing::{Balance, Listing, Overrules, Rules, rules_of};
pub use self::outside::{OUTSIDE_TICK_RATE, OutsideGame};
use crate::clock::DAY;
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::releases::Release;
use crate::service::Service;
use crate::{boot, text};

pub const SERVICE: Service = Service {
    name: "catalog",
    migrations: &[include_str!("catalog/1.sql")],
    routes: boot::routes,
    records: &[],
    // No match lasts longer than a day.
    sweep: |tx| Ok(tx.run("DELETE FROM contents WHERE used < ?1", &[&(tx.now - DAY * 3)]).map(drop)?),
};

pub struct Catalog(RwLock<Arc<State>>);

/// A published release that some clients have.
#[derive(Clone)]
pub struct Offer {
    pub channel: Channel,
    pub versions: RangeInclusive<u32>,
    pub release: Arc<Release>,
    pub modes: Vec<Mode>,
}

struct State {
    built_in: Vec<Arc<Listing>>,
    /// Newest first.
    published: Vec<(Offer, Arc<Listing>)>,
    /// For the server's own version: each game, and then each test realm.
    current: Arc<[Arc<Listing>]>,
}

impl State {
    fn new(built_in: Vec<Arc<Listing>>, offers: Vec<Offer>) -> Arc<Self> {
        let list = |offer: Offer| {
            let listing =
                built_in.iter().find(|game| game.name == offer.release.parts.game)?.with_offer(&offer);
            Some((offer, Arc::new(listing)))
        };
        let published = offers.into_iter().filter_map(list).collect();
        let state = Self { built_in, published, current: Arc::new([]) };
        let all = [Channel::Live, Channel::Test]
            .into_iter()
            .flat_map(|it| state.built_in.iter().map(move |game| (game, it)));
        let current =
            all.filter_map(|(game, channel)| state.find(game.name, channel, game.compatibility.version));
        Arc::new(Self { current: current.collect(), ..state })
    }

    fn find(&self, game: &str, channel: Channel, version: u32) -> Option<Arc<Listing>> {
        let published = self
            .published
            .iter()
            .filter(|(offer, _)| offer.channel == channel && offer.versions.contains(&version));
        let built_in = self.built_in.iter().filter(|_| channel == Channel::Live);
        published.map(|(_, listing)| listing).chain(built_in).find(|listing| listing.rules == game).cloned()
    }
}

impl Catalog {
    pub fn new(games: Vec<Listing>) -> Self {
        Self(RwLock::new(State::new(games.into_iter().map(Arc::new).collect(), Vec::new())))
    }

    /// Replaces what is built in.
    pub fn offer(&self, games: Vec<Listing>) {
        let mut state = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let offers = state.published.iter().map(|(offer, _)| offer.clone()).collect();
        *state = State::new(games.into_iter().map(Arc::new).collect(), offers);
    }

    /// Replaces what is published, newest first.
    pub fn publish(&self, offers: Vec<Offer>) {
        let mut state = self.0.write().unwrap_or_else(PoisonError::into_inner);
        *state = State::new(state.built_in.clone(), offers);
    }

    fn state(&self) -> Arc<State> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// With the test realms.
    pub fn games(&self) -> Arc<[Arc<Listing>]> {
        self.state().current.clone()
    }

    /// Without them, for what all games share.
    pub fn live(&self) -> Vec<Arc<Listing>> {
        self.games().iter().filter(|game| !game.is_test()).cloned().collect()
    }

    /// For every version and channel, and what is built in last.
    pub fn listings(&self) -> std::vec::IntoIter<Arc<Listing>> {
        let state = self.state();
        Vec::from_iter(state.published.iter().map(|(_, listing)| listing).chain(&state.built_in).cloned())
            .into_iter()
    }

    /// The game or test realm of this name, or the first.
    pub fn find(&self, name: Option<&str>) -> Result<Arc<Listing>> {
        text::choose("game", name, &self.games(), |game| game.name).cloned()
    }

    /// Likewise for a client of this version, or else of the server's own, which it returns too.
    pub fn for_client(&self, name: Option<&str>, version: Option<u32>) -> Result<(Arc<Listing>, u32)> {
        let game = self.find(name)?;
        let version = version.unwrap_or(game.compatibility.version);
        let refusal = || {
            Problem::conflict(format!("the test realm is closed to version {version}"))
                .code("update_required")
        };
        Ok((self.in_channel(game.rules, game.channel(), version).ok_or_else(refusal)?, version))
    }

    pub fn in_channel(&self, game: &str, channel: Channel, version: u32) -> Option<Arc<Listing>> {
        self.state().find(game, channel, version)
    }

    pub fn built_in(&self, game: &str) -> Result<Arc<Listing>> {
        text::choose("game", Some(game), &self.state().built_in, |game| game.name).cloned()
    }

    /// The first of these versions, and each whose content may be other than that of the one before.
    pub fn turning_points(&self, versions: &RangeInclusive<u32>) -> Vec<u32> {
        let state = self.state();
        let edges = state
            .published
            .iter()
            .flat_map(|(it, _)| [*it.versions.start(), it.versions.end().saturating_add(1)]);
        let mut points: Vec<_> =
            edges.filter(|it| versions.contains(it)).chain([*versions.start()]).collect();
        points.sort_unstable();
        points.dedup();
        points
    }

    /// The name of a public channel that any game has.
    pub fn channel(&self, id: &str) -> Result<String> {
        let games = self.live();
        let channels: Vec<_> = games.iter().flat_map(|game| &game.services.social.channels).collect();
        Ok(text::choose("channel", Some(id), &channels, |channel| &channel.id)?.name.clone())
    }

    pub fn clan_size(&self) -> u32 {
        self.live().iter().map(|game| game.services.social.clan_size).max().unwrap_or_default()
    }
}

/// Lets a match's players fetch its content for as long as it runs, whatever is offered by then.
pub fn keep(tx: &Tx, balance: &Balance) -> Result {
    let id = balance.id.to_string();
    match tx.first("SELECT used FROM contents WHERE id = ?1", &[&id])? {
        None => tx.run("INSERT INTO contents VALUES (?1, ?2, ?3)", &[&id, &tx.now, &balance.packed])?,
        Some(used) if tx.now.since(used) > DAY => {
            tx.run("UPDATE contents SET used = ?2 WHERE id = ?1", &[&id, &tx.now])?
        }
        Some(_) => 0,
    };
    Ok(())
}

pub fn kept(tx: &Tx, id: &str) -> Result<Option<Vec<u8>>> {
    Ok(tx.first("SELECT packed FROM contents WHERE id = ?1", &[&id])?)
}
