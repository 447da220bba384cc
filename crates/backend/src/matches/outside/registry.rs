//! The hosts that are there, and which of them gets a match.

use std::time::Duration;

use axum::http::Uri;
use matchlock_api::Done;
use matchlock_api::boot::Region;
use matchlock_api::hosts::{Heartbeat, RetireHost};
use matchlock_api::operations::{HostState, HostStatus};

use super::watch::SILENCE;
use crate::clock::Time;
use crate::context::Tx;
use crate::http::Host;
use crate::matches::opening;
use crate::problem::{Problem, Result};
use crate::text;

const MAX_HOSTS: u32 = 1_000;
pub const MAX_CAPACITY: u32 = 1_000;
const LONGEST_ADDRESS: usize = 255;

/// A host that has been quiet for longer gets no new match, though it keeps those that it has.
const FRESHNESS: Duration = Duration::from_secs(10);

fn check_address(field: &str, address: &str) -> Result {
    if !(1..=LONGEST_ADDRESS).contains(&address.len()) || !address.bytes().all(|it| it.is_ascii_graphic()) {
        let detail = format!("`{field}` must be 1 to {LONGEST_ADDRESS} ASCII characters, with no spaces");
        return Err(Problem::invalid(detail));
    }
    Ok(())
}

fn check_ping(ping: &str) -> Result {
    check_address("ping", ping)?;
    let url = ping.parse::<Uri>().unwrap_or_default();
    let is_whole =
        matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some_and(|it| !it.is_empty());
    is_whole
        .then_some(())
        .ok_or_else(|| Problem::invalid("`ping` must be a URL, such as https://eu.example.com/ping"))
}

pub fn register(tx: &Tx, name: &str, call: &Heartbeat) -> Result {
    let Heartbeat { version, region, address, capacity, .. } = call;
    let game = tx.context.catalog.built_in(&call.game)?;
    if !game.is_outside {
        return Err(Problem::invalid(format!(
            "`{}` runs in this server's own rooms, on no outside host",
            game.name
        )));
    }
    if *version > game.compatibility.version {
        let (name, newest) = (game.name, game.compatibility.version);
        let detail =
            format!("the newest version of `{name}` is {newest}: first raise `version` in its game.toml");
        return Err(Problem::invalid(detail));
    }
    if !text::is_id(region) {
        return Err(Problem::invalid(format!("`region` {}", text::ID_RULE)));
    }
    if *capacity > MAX_CAPACITY {
        return Err(Problem::invalid(format!("give a `capacity` from 0 to {MAX_CAPACITY}")));
    }
    check_address("address", address)?;
    call.ping.as_deref().map(check_ping).transpose()?;

    let sql = "SELECT game = ?2 AND version = ?3 AND region = ?4 AND address = ?5, seen
        FROM outside_hosts WHERE name = ?1";
    match tx.first::<(bool, Time)>(sql, &[&name, &game.name, version, region, address])? {
        Some((true, _)) => {}
        // Two that shared an id would void each other's matches.
        Some((false, seen)) if tx.now < seen + SILENCE => {
            let detail =
                "a living host has this id, and another game, version, region or address: choose another";
            return Err(Problem::conflict(detail).code("host_id_taken"));
        }
        Some((false, _)) => remove(tx, name)?,
        None if tx.one::<u32>("SELECT count(*) FROM outside_hosts", &[])? >= MAX_HOSTS => {
            return Err(Problem::conflict(format!("a server can have {MAX_HOSTS} outside hosts")));
        }
        None => {}
    }
    tx.run(
        "INSERT INTO outside_hosts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
         ON CONFLICT (name) DO UPDATE SET ping = ?6, capacity = ?7, seen = ?8",
        &[&name, &game.name, version, region, address, &call.ping, capacity, &tx.now],
    )?;
    Ok(())
}

pub fn retire(tx: &Tx, _: &Host, RetireHost { host }: &RetireHost) -> Result<Done> {
    remove(tx, &super::host_name(host)?).map(|()| Done {})
}

/// Its open matches are void, and the tickets of the others go back to their queues.
pub fn remove(tx: &Tx, name: &str) -> Result {
    for id in tx.all("SELECT id FROM matches WHERE host = ?1", &[&name])? {
        opening::give_up(tx, id)?;
    }
    tx.run("DELETE FROM outside_hosts WHERE name = ?1", &[&name])?;
    let name = name.to_owned();
    tx.afterwards(move |context| context.outside.forget(&name));
    Ok(())
}

/// The region and the version of each host of a game, but for those that are draining.
pub fn hosts_of(tx: &Tx, game: &str) -> Result<Vec<(Region, u32)>> {
    let sql = "SELECT region, coalesce(min(ping), '/healthz'), version FROM outside_hosts
        WHERE game = ?1 AND capacity > 0 GROUP BY region, version ORDER BY region";
    Ok(tx
        .all(sql, &[&game])?
        .into_iter()
        .map(|(name, ping, version)| (Region { name, ping }, version))
        .collect())
}

/// Without their matches and players.
pub fn statuses(tx: &Tx) -> Result<Vec<HostStatus>> {
    let sql = "SELECT name, game, version, region, address, capacity, seen FROM outside_hosts ORDER BY name";
    let describe =
        |(id, game, version, region, address, capacity, seen): (_, _, _, _, _, u32, Time)| HostStatus {
            id,
            region,
            games: [(game, vec![version])].into(),
            state: match capacity {
                _ if seen < tx.now - FRESHNESS => HostState::Silent,
                0 => HostState::Draining,
                _ => HostState::Ready,
            },
            matches: 0,
            capacity: Some(capacity),
            players: 0,
            busy: None,
            address: Some(address),
        };
    Ok(tx.all(sql, &[])?.into_iter().map(describe).collect())
}

/// The one with the smallest share of its capacity in use, if any has room.
pub fn choose(tx: &Tx, game: &str, version: u32, region: &str) -> Result<Option<String>> {
    let sql = "SELECT name FROM (
            SELECT name, capacity, (SELECT count(*) FROM matches WHERE host = name) AS used FROM outside_hosts
            WHERE game = ?1 AND version = ?2 AND region = ?3 AND seen >= ?4
        ) AS pool WHERE used < capacity ORDER BY used * 1000 / capacity, name LIMIT 1";
    Ok(tx.first(sql, &[&game, &version, &region, &(tx.now - FRESHNESS)])?)
}

/// Among those that serve the same players as this one.
pub fn least_busy_beside(tx: &Tx, name: &str) -> Result<Option<String>> {
    let pool: Option<(String, u32, String)> =
        tx.first("SELECT game, version, region FROM outside_hosts WHERE name = ?1", &[&name])?;
    pool.map_or(Ok(None), |(game, version, region)| choose(tx, &game, version, &region))
}
