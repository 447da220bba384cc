//! What has become of each version's hosts.
//!
//! ```text
//! hosted -- the last one begins to drain --> drained -- another version is hosted ------------------> closed
//!    `----- the last one goes silent ------> away ----- likewise, and two minutes have gone by --------^
//! ```
//!
//! A host that takes matches brings its version back from any of these.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::catalog::Standing;
use crate::clock::Time;
use crate::cluster::News;
use crate::context::Tx;
use crate::hosts;
use crate::problem::Result;

/// In which a pool whose hosts have crashed can come back.
pub const GRACE: Duration = Duration::from_secs(120);

/// By game and version.
pub type Pools<T> = BTreeMap<(String, u32), T>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Hosted,
    Away,
    Drained,
    Closed,
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Hosted => "hosted",
            Self::Away => "away",
            Self::Drained => "drained",
            Self::Closed => "closed",
        }
    }

    fn named(name: &str) -> Self {
        [Self::Hosted, Self::Drained, Self::Closed]
            .into_iter()
            .find(|it| it.name() == name)
            .unwrap_or(Self::Away)
    }
}

/// For the transaction in which a host begins to drain, since it may be gone before any node next looks.
pub fn review_pools(tx: &Tx) -> Result {
    standings(tx).map(drop)
}

/// Of each version that has had a host. It writes only what has changed.
pub fn standings(tx: &Tx) -> Result<Pools<Standing>> {
    let takes_matches: Pools<bool> =
        hosts::versions(tx)?.into_iter().map(|(game, version, takes)| ((game, version), takes)).collect();
    // A host inside the process needs no row: it is never away.
    let inside = || tx.settings().hosts.iter().flat_map(|host| &host.games);
    let hosted = || takes_matches.iter().filter(|(_, takes)| **takes).map(|(pool, _)| pool).chain(inside());

    let rows = tx.all::<(_, _, String, _)>("SELECT game, version, state, since FROM hosted_versions", &[])?;
    let mut pools: Pools<Option<(State, Time)>> = takes_matches.keys().map(|it| (it.clone(), None)).collect();
    for (game, version, state, since) in rows {
        pools.insert((game, version), Some((State::named(&state), since)));
    }

    let mut standings = Pools::new();
    for (pool, row) in pools {
        let has_successor = hosted().any(|other| other.0 == pool.0 && other.1 != pool.1);
        let is_recent = row.is_some_and(|(state, since)| state == State::Hosted || tx.now < since + GRACE);
        let state = match (takes_matches.get(&pool), row.map(|(state, _)| state)) {
            (Some(true), _) => State::Hosted,
            (_, Some(State::Closed)) => State::Closed,
            (Some(false), _) | (_, Some(State::Drained)) if has_successor => State::Closed,
            (Some(false), _) | (_, Some(State::Drained)) => State::Drained,
            _ if has_successor && !is_recent => State::Closed,
            _ => State::Away,
        };
        if row.is_none_or(|(before, _)| before != state) {
            record(tx, &pool, state)?;
        }
        let standing = match state {
            State::Hosted => Standing::Hosted,
            State::Away if is_recent => Standing::Away,
            State::Away | State::Drained => Standing::Idle,
            State::Closed => Standing::Closed,
        };
        standings.insert(pool, standing);
    }
    standings.extend(inside().map(|pool| (pool.clone(), Standing::Hosted)));
    Ok(standings)
}

fn record(tx: &Tx, (game, version): &(String, u32), state: State) -> Result {
    tx.require_write()?;
    tx.run(
        "INSERT INTO hosted_versions VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (game, version) DO UPDATE SET state = ?3, since = ?4",
        &[game, version, &state.name(), &tx.now],
    )?;
    let (game, version) = (game.clone(), *version);
    tx.after_commit(move || tracing::info!(game, version, state = state.name(), "a version's hosts changed"));
    tx.broadcast(News::Follow);
    Ok(())
}
