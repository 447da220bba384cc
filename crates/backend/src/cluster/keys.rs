//! The ring of keys that sign passes, and the tickets of a studio's own hosts.
//!
//! It is read in the transaction that uses it and never remembered, so every node knows a key before it signs anything.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::keys::{ListKeys, RotateKey, SigningKey, SigningKeys};
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::ticket::{Ticket, TicketKey};
use matchlock_store::Error;

use crate::clock::{MINUTE, Time};
use crate::context::{Context, Tx};
use crate::http::Admin;
use crate::problem::{Problem, Result};
use crate::service::Service;
use crate::{matches, random};

pub const SERVICE: Service = Service {
    name: "keys",
    migrations: &[include_str!("keys/1.sql")],
    routes: |routes| {
        routes.add(|tx, _: &Admin, _: &ListKeys| list(tx));
        routes.add(rotate);
    },
    records: &[],
    sweep: |tx| Ok(tx.run("DELETE FROM signing_keys WHERE retired < ?1", &[&horizon(tx)?]).map(drop)?),
};

/// A forged pass is tried against each.
const MAX_KEYS: usize = 16;

/// By which a match's id may be ahead of the clock of the node that retires a key.
const SKEW: Duration = MINUTE;

/// Makes the first key of a new database.
pub async fn found(context: &Arc<Context>) -> std::result::Result<(), Error> {
    let work = |tx: &Tx| if tx.exists("SELECT 1 FROM signing_keys", &[])? { Ok(()) } else { add(tx) };
    context.write(work).await.map_err(|problem| Error::Unavailable(problem.detail))
}

pub fn sign(tx: &Tx, ticket: &Ticket) -> Result<String> {
    Ok(ticket.sign(&TicketKey::new(tx.one("SELECT secret FROM signing_keys WHERE retired IS NULL", &[])?)))
}

/// Checks the signature alone. A retired key is good only for the matches of its own time.
pub fn read(tx: &Tx, text: &str) -> Result<Option<Ticket>> {
    let ring: Vec<([u8; 32], Option<Time>)> = tx.all("SELECT secret, retired FROM signing_keys", &[])?;
    Ok(ring.into_iter().find_map(|(secret, retired)| {
        let ticket = Ticket::read(text.as_bytes(), &TicketKey::new(secret))?;
        retired.is_none_or(|retired| formed(ticket.match_id) - SKEW <= retired).then_some(ticket)
    }))
}

fn formed(id: MatchId) -> Time {
    Time::of_id(id.0.try_into().unwrap_or(i64::MAX))
}

/// A key that was retired before this has signed for no match that still runs.
fn horizon(tx: &Tx) -> Result<Time> {
    Ok(matches::oldest(tx)?.map_or(tx.now, |id| formed(id).min(tx.now)) - SKEW)
}

fn add(tx: &Tx) -> Result {
    let (id, secret) = (tx.next_id("signing_keys")?, random::bytes::<32>()?);
    let sql = "INSERT INTO signing_keys VALUES (?1, ?2, NULL) ON CONFLICT DO NOTHING";
    Ok(tx.run(sql, &[&id, &secret]).map(drop)?)
}

fn list(tx: &Tx) -> Result<SigningKeys> {
    let sql = "SELECT id, retired FROM signing_keys WHERE retired IS NULL OR retired >= ?1 ORDER BY id DESC";
    let describe = |(id, retired): (i64, Option<Time>)| SigningKey {
        id: id.to_string(),
        created_at: Time::of_id(id).seconds(),
        retired_at: retired.map(Time::seconds),
    };
    Ok(SigningKeys { keys: tx.all(sql, &[&horizon(tx)?])?.into_iter().map(describe).collect() })
}

fn rotate(tx: &Tx, _: &Admin, _: &RotateKey) -> Result<SigningKeys> {
    (SERVICE.sweep)(tx)?;
    if list(tx)?.keys.len() >= MAX_KEYS {
        return Err(Problem::conflict(format!(
            "{MAX_KEYS} keys are still in use: rotate again once the oldest matches have ended"
        )));
    }
    // Ids go on rising when the clock falls.
    let retired = matches::newest(tx)?.map_or(tx.now, |id| formed(id).max(tx.now));
    tx.run("UPDATE signing_keys SET retired = ?1 WHERE retired IS NULL", &[&retired])?;
    add(tx)?;
    list(tx)
}
