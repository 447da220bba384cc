//! Which versions of a game can play.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::problem::{Problem, Result};

/// How a version stands with its hosts, from the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Its hosts have gone, and another version has some.
    Closed,
    /// A running process has its build, and it has had no host yet.
    Awaited,
    /// Its hosts have gone, and its clients have nothing to update to.
    Idle,
    /// Its hosts went silent a moment ago.
    Away,
    Hosted,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Versions {
    /// What a client gets that names none, such as a page that has just been opened.
    pub default: u32,
    /// In rising order.
    open: Vec<RangeInclusive<u32>>,
    /// The highest that the server has heard of.
    pub(super) newest: u32,
    /// Those whose build this node has failed to read.
    unread: BTreeSet<u32>,
}

impl Versions {
    pub fn between(oldest: u32, newest: u32) -> Self {
        Self { default: newest, open: vec![oldest..=newest], newest, unread: BTreeSet::new() }
    }

    pub fn new(standings: &BTreeMap<u32, Standing>, unread: BTreeSet<u32>) -> Self {
        let all = || standings.iter().map(|(&version, &standing)| (standing, version));
        let newest_hosted = all().filter(|it| it.0 == Standing::Hosted).map(|it| it.1).max();
        // Between versions that lack hosts alike, an autoscaler is likelier to start those of the newer.
        let rank = |&(standing, version): &_| {
            let standing = if standing == Standing::Awaited { Standing::Idle } else { standing };
            (!unread.contains(&version), standing, version)
        };
        let default = all().max_by_key(rank).map_or(0, |it| it.1);
        let is_open = |&(standing, version): &_| match standing {
            _ if version == default => true,
            Standing::Closed => false,
            Standing::Awaited => Some(version) > newest_hosted,
            Standing::Idle | Standing::Away | Standing::Hosted => true,
        };
        let open = all().filter(is_open).map(|(_, version)| version..=version).collect();
        Self { default, open, newest: standings.keys().copied().max().unwrap_or(0), unread }
    }

    pub fn open(&self) -> impl Iterator<Item = u32> {
        self.open.iter().cloned().flatten()
    }

    pub fn oldest(&self) -> u32 {
        self.open().next().unwrap_or(self.default)
    }

    /// Whether its clients must update.
    pub fn is_closed(&self, version: u32) -> bool {
        version <= self.newest && !self.open.iter().any(|open| open.contains(&version))
    }

    /// Whether any client's boot differs between the two.
    pub(super) fn boots_unlike(&self, other: &Self) -> bool {
        (self.default, self.oldest()) != (other.default, other.oldest())
            || self.open().any(|version| other.is_closed(version))
            || other.open().any(|version| self.is_closed(version))
    }

    /// Whether this node has yet to read its build.
    pub fn is_pending(&self, version: u32) -> bool {
        version > self.newest || (self.unread.contains(&version) && !self.is_closed(version))
    }

    /// The client's version, or else the default, if it can play.
    pub fn check(&self, client: Option<u32>) -> Result<u32> {
        let (version, Self { default, newest, .. }) = (client.unwrap_or(self.default), self);
        if version > *newest {
            return Err(Problem::conflict(format!(
                "this client has version {version}, and the server only {newest}"
            )));
        }
        if self.is_closed(version) {
            let detail = match self.oldest() {
                oldest if version < oldest => {
                    format!("this client has version {version}, and the oldest that can play is {oldest}")
                }
                _ => format!("this client has version {version}, which has no hosts: get version {default}"),
            };
            return Err(Problem::conflict(detail).code("update_required"));
        }
        self.check_read(version).map(|()| version)
    }

    pub(super) fn check_read(&self, version: u32) -> Result {
        let refusal = || {
            Problem::unavailable(format!("the build of version {version} cannot be read: try again shortly"))
        };
        (!self.unread.contains(&version)).then_some(()).ok_or_else(refusal)
    }
}
