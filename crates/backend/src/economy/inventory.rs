//! The items that a player has.

use std::collections::BTreeMap;

use matchlock_api::economy::Owned;
use matchlock_api::services::Item;

use crate::context::Tx;
use crate::http::Entrant;
use crate::problem::Result;

pub type Inventory = BTreeMap<String, Owned>;

pub fn of(tx: &Tx, who: &Entrant) -> Result<Inventory> {
    let sql = "SELECT item, count, level FROM inventory WHERE player = ?1 AND game = ?2";
    let rows: Vec<(String, _, _)> = tx.all(sql, &[&who.id, &who.game.name])?;
    let known = rows.into_iter().filter(|(item, ..)| who.game.services.economy.item(item).is_some());
    Ok(known.map(|(item, count, level)| (item, Owned { count, level })).collect())
}

pub fn owned(tx: &Tx, who: &Entrant, item: &Item) -> Result<Option<Owned>> {
    let sql = "SELECT count, level FROM inventory WHERE player = ?1 AND game = ?2 AND item = ?3";
    Ok(tx.first(sql, &[&who.id, &who.game.name, &item.id])?.map(|(count, level)| Owned { count, level }))
}

pub fn put(tx: &Tx, who: &Entrant, item: &Item, Owned { count, level }: Owned) -> Result {
    tx.run(
        "INSERT INTO inventory VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT (player, game, item) DO UPDATE SET count = ?4, level = ?5",
        &[&who.id, &who.game.name, &item.id, &count, &level],
    )?;
    Ok(())
}

/// Adds as many as the item's limit leaves room for, and returns how many that was.
pub fn add_items(tx: &Tx, who: &Entrant, item: &Item, wanted: i64) -> Result<i64> {
    let before = owned(tx, who, item)?.unwrap_or(Owned { count: 0, level: 1 });
    let added = wanted.min(i64::from(item.limit) - before.count).max(0);
    if added > 0 {
        put(tx, who, item, Owned { count: before.count + added, ..before })?;
    }
    Ok(added)
}

/// The player has at least so many.
pub fn take(tx: &Tx, who: &Entrant, item: &Item, count: i64) -> Result {
    let (player, game) = (&who.id, &who.game.name);
    let sql = "UPDATE inventory SET count = count - ?4 WHERE player = ?1 AND game = ?2 AND item = ?3";
    tx.run(sql, &[player, game, &item.id, &count])?;
    Ok(tx
        .run("DELETE FROM inventory WHERE player = ?1 AND game = ?2 AND count = 0", &[player, game])
        .map(drop)?)
}
