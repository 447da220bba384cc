//! What the backend must know of each service.

use matchlock_store::Migrations;

use crate::context::Tx;
use crate::http::Routes;
use crate::problem::Result;
use crate::{
    accounts, analytics, catalog, chat, clans, economy, errors, flags, friends, groups, inbox, leagues,
    matches, matchmaking, operators, playtests, profile, pushes, releases, replays, reports, studio,
};

pub struct Service {
    pub name: &'static str,
    /// Oldest first.
    pub migrations: &'static [&'static str],
    pub routes: fn(&mut Routes),
    /// What a player's export holds: the name of each kind of record, and a query for those of player `?1`.
    pub records: &'static [(&'static str, &'static str)],
    /// Deletes what has expired. It runs about once an hour.
    pub sweep: fn(&Tx) -> Result,
}

/// A service's tables may refer to those of any before it.
pub const SERVICES: &[Service] = &[
    accounts::SERVICE,
    pushes::SERVICE,
    catalog::SERVICE,
    releases::SERVICE,
    flags::SERVICE,
    economy::SERVICE,
    profile::SERVICE,
    leagues::SERVICE,
    groups::SERVICE,
    matchmaking::SERVICE,
    matches::SERVICE,
    replays::SERVICE,
    chat::SERVICE,
    friends::SERVICE,
    clans::SERVICE,
    inbox::SERVICE,
    reports::SERVICE,
    studio::SERVICE,
    operators::SERVICE,
    analytics::SERVICE,
    errors::SERVICE,
    playtests::SERVICE,
];

pub fn migrations() -> Vec<Migrations> {
    SERVICES.iter().map(|service| Migrations { service: service.name, scripts: service.migrations }).collect()
}
