//! What the database and the blob store hold.

use std::collections::{BTreeMap, BTreeSet};

use hyper::Request;
use matchlock_api::profile::MatchRecord;
use matchlock_replay::Replay;
use postgres::{GenericClient, Row};

use crate::cluster::crowd::CHANNEL;
use crate::cluster::site::{RUNTIME, Site};

/// A player's id, and a match's.
type Seating = (String, String);

/// By the match's id.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Facts {
    pub players: BTreeSet<String>,
    pub records: BTreeMap<Seating, MatchRecord>,
    pub payments: BTreeMap<Seating, Vec<i64>>,
    pub wallets: BTreeMap<String, i64>,
    pub messages: BTreeMap<u64, String>,
    /// Those that the catalogue lists as stored.
    replays: Files,
}

#[derive(Debug, Clone, Copy)]
pub struct Footage {
    pub last_tick: u32,
    /// From the match's start.
    pub has_no_gap: bool,
    pub has_outcome: bool,
}

const STORED: &str = "SELECT id::text FROM replays WHERE footage IS NOT NULL";

impl Facts {
    pub fn read(database: &mut impl GenericClient, mut replays: Files) -> Self {
        let mut rows = |sql: &str| database.query(sql, &[]).unwrap().into_iter();
        let player = |row: &Row| format!("{:016x}", row.get::<_, i64>(0));
        let seating = |row: &Row| (player(row), row.get(1));
        let stored: BTreeSet<String> = rows(STORED).map(|row| row.get(0)).collect();
        replays.retain(|id, _| stored.contains(id));
        Self {
            players: rows("SELECT id FROM players").map(|row| player(&row)).collect(),
            records: rows("SELECT player, match_id::text, record FROM history")
                .map(|row| (seating(&row), serde_json::from_str(row.get(2)).unwrap()))
                .collect(),
            payments: rows("SELECT player, reference, array_agg(amount) FROM ledger GROUP BY 1, 2")
                .map(|row| (seating(&row), row.get(2)))
                .collect(),
            wallets: rows("SELECT player, balance FROM wallets WHERE balance <> 0")
                .map(|row| (player(&row), row.get(1)))
                .collect(),
            messages: rows(&format!("SELECT number, text FROM messages WHERE channel = '{CHANNEL}'"))
                .map(|row| (row.get::<_, i64>(0).cast_unsigned(), row.get(1)))
                .collect(),
            replays,
        }
    }

    pub fn footage(&self, id: &str) -> Result<Footage, String> {
        let bytes = self.replays.get(id).ok_or(format!("{id} has no replay"))?;
        let mut replay = Replay::from_bytes(bytes.clone()).map_err(|cause| format!("{id}: {cause}"))?;
        let (first, last) = replay.ticks().ok_or(format!("the replay of {id} is empty"))?.into_inner();
        let begins_in_time = first <= replay.header().terms.start;
        let is_sound = |tick| replay.next_sound(tick).is_ok_and(|found| found == Some(tick));
        let has_no_gap = begins_in_time && (first.0..=last.0).map(matchlock::Tick).all(is_sound);
        Ok(Footage { last_tick: last.0, has_no_gap, has_outcome: replay.outcome().is_some() })
    }
}

/// As a viewer would, through an API node.
pub fn download_replays(site: &mut Site) -> Files {
    let admin = site.admin();
    let download = |id: String| {
        let token = format!("Bearer {}", admin.token.as_deref().unwrap());
        let request = Request::get(format!("/v1/replays/{id}/file")).header("authorization", token);
        let file =
            RUNTIME.block_on(admin.server.fetch(request, Vec::new())).and_then(|reply| reply.into_body());
        let file = file.unwrap_or_else(|error| panic!("the replay of {id} is listed, but: {error}"));
        (id, file)
    };
    site.select(STORED, &[]).into_iter().map(download).collect()
}
