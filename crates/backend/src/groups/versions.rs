//! A party or a room plays on one host, so its members must have one version of the game.

use matchlock_protocol::admission::PlayerId;

use super::Group;
use crate::accounts;
use crate::context::Tx;
use crate::http::Player;
use crate::problem::{Problem, Result};

/// A member whose client has been updated joins their group again to say so.
pub fn note(tx: &Tx, me: &Player) -> Result {
    let (game, version) = me.client.map(|it| (it.game, it.version)).unzip();
    let sql = "UPDATE members SET game = ?2, version = ?3 WHERE player = ?1";
    Ok(tx.run(sql, &[&me.id, &game, &version]).map(drop)?)
}

impl Group {
    pub(super) fn check_newcomer(&self, tx: &Tx, me: &Player) -> Result {
        me.client.map_or(Ok(()), |client| self.check_version(tx, me.id, client.game, client.version))
    }

    /// Refuses if any other member is known to have another version of this game than `player`.
    pub fn check_version(&self, tx: &Tx, player: PlayerId, game: &str, version: u32) -> Result {
        let sql = "SELECT player, version FROM members
            WHERE group_id = ?1 AND player <> ?2 AND game = ?3 AND version <> ?4 ORDER BY place LIMIT 1";
        let Some((other, theirs)) = tx.first::<(_, u32)>(sql, &[&self.id, &player, &game, &version])? else {
            return Ok(());
        };
        let (name, kind) = (accounts::person(tx, other)?.name, self.kind.name());
        let detail = format!(
            "{name} has version {theirs} of the game and you have {version}, and a {kind} plays one version: \
             update or reload the game"
        );
        Err(Problem::conflict(detail).code("mixed_versions"))
    }
}
