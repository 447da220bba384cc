//! Letters. One to many players is a single row, which each player's inbox finds when it is read.

mod language;
mod notices;
mod reading;
mod sending;

use std::collections::BTreeMap;
use std::time::Duration;

use matchlock_api::inbox::{Notice, Text};
use matchlock_api::services::Goods;
use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;
use serde::{Deserialize, Serialize};

pub use self::notices::{Event, tell_of_clan, tell_of_season};
use crate::clock::{DAY, Time};
use crate::context::Tx;
use crate::economy::IdempotencyKey;
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};
use crate::service::Service;

const LIFETIME: Duration = DAY.saturating_mul(30);

/// For so long after it has expired, the operator can still see a letter.
const AFTERLIFE: Duration = DAY.saturating_mul(7);

const BATCH: u32 = 1_000;

pub const SERVICE: Service = Service {
    name: "inbox",
    migrations: &[include_str!("inbox/1.sql")],
    routes: |routes| {
        reading::routes(routes);
        sending::routes(routes);
    },
    records: &[
        (
            "letters",
            "SELECT id, game, starts, contents AS contents_json FROM letters
             WHERE player = ?1 AND is_announced AND (ends IS NULL OR ends > starts)",
        ),
        ("receipts", "SELECT letter, is_dismissed, paid AS paid_json FROM receipts WHERE player = ?1"),
    ],
    sweep: |_| Ok(()),
};

/// Whom a letter is for, and when.
struct Envelope {
    player: Option<PlayerId>,
    game: Option<String>,
    tier: Option<String>,
    platform: Option<String>,
    series: Option<String>,
    is_for_existing: bool,
    starts: Time,
    ends: Option<Time>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    texts: BTreeMap<String, Text>,
    default_language: String,
    notice: Option<Notice>,
    rewards: Goods,
}

/// Returns its id.
fn post(tx: &Tx, envelope: &Envelope, contents: &Contents, key: Option<&IdempotencyKey>) -> Result<i64> {
    let Envelope { player, game, tier, platform, series, is_for_existing, starts, ends } = envelope;
    let (id, has_rewards, is_due) = (tx.next_id("letters")?, !contents.rewards.is_empty(), *starts <= tx.now);
    let ((key, request), contents) = (key.map(IdempotencyKey::parts).unzip(), Json(contents));
    tx.run(
        "INSERT INTO letters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)",
        &[
            &id,
            player,
            game,
            tier,
            platform,
            starts,
            ends,
            &has_rewards,
            &is_due,
            &key,
            &request,
            &contents,
            series,
            is_for_existing,
        ],
    )?;
    if is_due {
        announce(tx, *player)?;
    }
    Ok(id)
}

fn announce(tx: &Tx, player: Option<PlayerId>) -> Result {
    let Some(player) = player else { return pushes::tell_everyone(tx, "news") };
    pushes::notify(tx, player, Topic::Inbox)
}

/// Pushes the letters whose time has come.
pub fn announce_due(tx: &Tx) -> Result {
    let sql = "SELECT id, player FROM letters WHERE NOT is_announced AND starts <= ?1 LIMIT ?2";
    for (id, player) in tx.all::<(i64, _)>(sql, &[&tx.now, &BATCH])? {
        tx.require_write()?;
        tx.run("UPDATE letters SET is_announced = TRUE WHERE id = ?1", &[&id])?;
        announce(tx, player)?;
    }
    Ok(())
}

/// Receipts go first, since one letter can have a million. Returns whether there may be more.
pub fn expire(tx: &Tx) -> Result<bool> {
    let expired = "SELECT id FROM letters WHERE ends < ?1 ORDER BY ends, id LIMIT ?2";
    let receipts = format!(
        "DELETE FROM receipts
         WHERE (player, letter) IN (SELECT player, letter FROM receipts WHERE letter IN ({expired}) LIMIT ?2)"
    );
    let delete = |sql: &str| tx.run(sql, &[&(tx.now - AFTERLIFE), &BATCH]).map(|rows| rows > 0);
    Ok(delete(&receipts)? || delete(&format!("DELETE FROM letters WHERE id IN ({expired})"))?)
}

fn missing() -> Problem {
    Problem::missing("there is no such letter, or it has expired")
}

fn letter_id(text: &str) -> Result<i64> {
    text.trim().parse().map_err(|_| missing())
}
