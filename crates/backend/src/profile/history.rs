//! What each match gave a player.

use matchlock_api::profile::{GetMatchRecord, History, ListHistory, MatchRecord};
use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_store::Json;

use crate::context::Tx;
use crate::http::{Entrant, Player};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};
use crate::text;

pub fn record(tx: &Tx, player: PlayerId, id: MatchId, record: &MatchRecord) -> Result {
    tx.run("INSERT INTO history VALUES (?1, ?2, ?3, ?4)", &[&player, &id, &record.game, &Json(record)])?;
    pushes::notify(tx, player, Topic::History)
}

pub fn list(tx: &Tx, me: &Entrant, call: &ListHistory) -> Result<History> {
    let page = Page::new(call.limit, &call.cursor)?;
    let mut rows: Vec<(i64, Json<_>)> = tx.all(
        "SELECT match_id, record FROM history WHERE player = ?1 AND game = ?2 AND match_id < ?3
         ORDER BY match_id DESC LIMIT ?4",
        &[&me.id, &me.game.name, &page.below(), &page.rows()],
    )?;
    let next_cursor = page.cut(&mut rows, |row| row.0);
    Ok(History { matches: rows.into_iter().map(|(_, Json(record))| record).collect(), next_cursor })
}

pub fn get(tx: &Tx, me: &Player, GetMatchRecord { id }: &GetMatchRecord) -> Result<MatchRecord> {
    let sql = "SELECT record FROM history WHERE player = ?1 AND match_id = ?2";
    let record = tx.first(sql, &[&me.id, &text::match_id(id)?])?.map(|Json(record)| record);
    record.ok_or_else(|| Problem::missing("you have no such match, or it has no result yet"))
}
