//! The random number under which a player's events in one game are kept.

use std::collections::BTreeMap;

use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;
use serde::{Deserialize, Serialize};

use super::day::Day;
use super::event::Checked;
use super::exposure::Exposure;
use super::tallies::{self, Place};
use crate::context::Tx;
use crate::problem::Result;
use crate::random;

/// For how many days after their first it is known whether a player came back.
pub const DAYS_FOLLOWED: u32 = 30;

pub struct Pseudonym {
    pub id: i64,
    pub client: Client,
    /// What their clients have had stored today, in bytes.
    pub spent: i64,
    first_day: Day,
    returned: i64,
    serial: i64,
}

/// What the player's last client said of itself.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Client {
    pub version: Option<u32>,
    pub platform: Option<String>,
    pub region: Option<String>,
}

impl Pseudonym {
    pub fn find(tx: &Tx, player: PlayerId, game: &str) -> Result<Option<Self>> {
        let sql = "SELECT id, client, CASE WHEN spent_day = ?3 THEN spent_bytes ELSE 0 END, first_day, returned, serial
            FROM analytics_pseudonyms WHERE player = ?1 AND game = ?2";
        let row = tx.first(sql, &[&player, &game, &Day::of(tx.now)])?;
        Ok(row.map(|(id, Json(client), spent, first_day, returned, serial)| Self {
            id,
            client,
            spent,
            first_day,
            returned,
            serial,
        }))
    }

    /// It must be given an event in the same transaction, since it expires with its last.
    pub fn create(tx: &Tx, player: PlayerId, game: &str) -> Result<Self> {
        let (id, first_day) = ((random::number()? >> 1).cast_signed(), Day::of(tx.now));
        let sql = "INSERT INTO analytics_pseudonyms VALUES (?1, ?2, ?3, ?4, 0, 0, '{}', 0, 0)";
        tx.run(sql, &[&id, &player, &game, &first_day])?;
        Ok(Self { id, client: Client::default(), spent: 0, first_day, returned: 0, serial: 0 })
    }

    /// Stores events, counts them for the charts, and saves any other change to it.
    pub fn record(mut self, tx: &Tx, exposure: &Exposure, events: &[&Checked]) -> Result {
        let mut days = BTreeMap::<_, Vec<_>>::new();
        events.iter().for_each(|&event| days.entry(event.day).or_default().push(event));
        for (day, events) in days {
            let place =
                Place { game: &exposure.game, day, exposure: exposure.note(tx, day)?, pseudonym: self.id };
            let list = format!("[{}]", Vec::from_iter(events.iter().map(|it| it.json.as_str())).join(","));
            self.serial += 1;
            tx.run(
                "INSERT INTO analytics_batches VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                &[&self.id, &self.serial, &place.game, &day, &place.exposure, &list],
            )?;
            tallies::count(tx, &place, events.iter().filter_map(|it| it.fact.as_ref()))?;
            self.attend(day);
        }
        let Self { id, client, spent, first_day, returned, serial } = &self;
        let sql = "UPDATE analytics_pseudonyms
            SET client = ?2, spent_day = ?3, spent_bytes = ?4, first_day = ?5, returned = ?6, serial = ?7
            WHERE id = ?1";
        Ok(tx
            .run(sql, &[id, &Json(client), &Day::of(tx.now), spent, first_day, returned, serial])
            .map(drop)?)
    }

    /// A late event may show that their first day was earlier than it seemed.
    fn attend(&mut self, day: Day) {
        let later = |bits: i64, days: i64| {
            let followed = (2 << DAYS_FOLLOWED) - 1;
            if days > DAYS_FOLLOWED.into() { 0 } else { (bits << days) & followed }
        };
        if day < self.first_day {
            (self.first_day, self.returned) = (day, later(self.returned, self.first_day.0 - day.0));
        }
        self.returned |= later(1, day.0 - self.first_day.0);
    }
}
