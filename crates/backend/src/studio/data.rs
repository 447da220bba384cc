//! What a studio keeps for a player. It has the limits of a player's own storage, and an allowance apart from that.

use serde_json::Value;

use crate::context::Tx;
use crate::http::Entrant;
use crate::problem::Result;
use crate::profile;

/// As JSON.
pub fn get(tx: &Tx, who: &Entrant, key: &str) -> Result<Option<String>> {
    let sql = "SELECT value FROM studio_data WHERE player = ?1 AND game = ?2 AND key = ?3";
    Ok(tx.first(sql, &[&who.id, &who.game.name, &key])?)
}

/// A refusal leaves the old value as it was.
pub fn set(tx: &Tx, who: &Entrant, key: &str, value: &Value) -> Result {
    let (text, player, game) = (profile::storable(key, value)?, &who.id, &who.game.name);
    let sql = "SELECT count(*), CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM studio_data
        WHERE player = ?1 AND game = ?2 AND key <> ?3";
    let bytes = text.len() as i64;
    profile::check_room(tx.one(sql, &[player, game, &key])?, bytes)?;
    tx.run(
        "INSERT INTO studio_data VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT (player, game, key) DO UPDATE SET bytes = ?4, value = ?5",
        &[player, game, &key, &bytes, &text],
    )?;
    Ok(())
}

pub fn remove(tx: &Tx, who: &Entrant, key: &str) -> Result {
    let sql = "DELETE FROM studio_data WHERE player = ?1 AND game = ?2 AND key = ?3";
    Ok(tx.run(sql, &[&who.id, &who.game.name, &key]).map(drop)?)
}
