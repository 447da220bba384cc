//! News that is rare, and that no comparison would find again. It goes through the database, within a second.

use super::{News, wire};
use crate::clock::HOUR;
use crate::context::Tx;
use crate::problem::Result;
use crate::service::Service;

const BATCH: u32 = 1_000;

pub const SERVICE: Service = Service {
    name: "bulletins",
    migrations: &[include_str!("1.sql")],
    routes: |_| {},
    records: &[],
    sweep: |tx| Ok(tx.run("DELETE FROM bulletins WHERE id < ?1", &[&(tx.now - HOUR).as_id()]).map(drop)?),
};

/// Like [`Tx::broadcast`], but the news cannot be lost.
pub fn proclaim(tx: &Tx, news: News) -> Result {
    if tx.settings().bus.is_none() {
        tx.broadcast(news);
        return Ok(());
    }
    let mut bytes = Vec::new();
    wire::append(&mut bytes, &news);
    Ok(tx.run("INSERT INTO bulletins VALUES (?1, ?2)", &[&tx.next_id("bulletins")?, &bytes]).map(drop)?)
}

pub(super) fn newest(tx: &Tx) -> Result<i64> {
    Ok(tx.one("SELECT coalesce(max(id), 0) FROM bulletins", &[])?)
}

pub(super) fn after(tx: &Tx, id: i64) -> Result<Vec<(i64, Vec<u8>)>> {
    Ok(tx.all("SELECT id, news FROM bulletins WHERE id > ?1 ORDER BY id LIMIT ?2", &[&id, &BATCH])?)
}
