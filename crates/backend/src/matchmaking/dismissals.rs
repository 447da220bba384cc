//! Keeps loadouts that the studio refuses out of matches, and tells players why they are back in the lobby.

use matchlock_protocol::admission::PlayerId;

use super::tickets;
use crate::clock::MINUTE;
use crate::context::Tx;
use crate::http::Entrant;
use crate::matches::Plan;
use crate::problem::Result;
use crate::studio;

/// Why the player's last ticket or seat was taken away, for a minute afterwards.
pub fn dismissal(tx: &Tx, player: PlayerId) -> Result<Option<String>> {
    Ok(tx.first("SELECT reason FROM dismissals WHERE player = ?1 AND ends > ?2", &[&player, &tx.now])?)
}

pub fn forget(tx: &Tx, player: PlayerId) -> Result {
    Ok(tx.run("DELETE FROM dismissals WHERE player = ?1", &[&player]).map(drop)?)
}

pub fn dismiss(tx: &Tx, player: PlayerId, reason: &str) -> Result {
    let sql = "INSERT INTO dismissals VALUES (?1, ?2, ?3) ON CONFLICT (player) DO UPDATE SET reason = ?2, ends = ?3";
    Ok(tx.run(sql, &[&player, &reason, &(tx.now + MINUTE)]).map(drop)?)
}

/// Removes a ticket that still waits, and tells its players any reason.
pub fn cancel(tx: &Tx, ticket: i64, reason: Option<&str>) -> Result {
    if let Some(reason) = reason {
        tickets::holders(tx, ticket)?.into_iter().try_for_each(|player| dismiss(tx, player, reason))?;
    }
    tickets::remove(tx, ticket)
}

/// A loadout, an item's level or the content may have changed while a ticket waited. Returns whether it may play.
pub fn vet(tx: &Tx, plan: &Plan, ticket: i64) -> Result<bool> {
    if !tx.settings().logic.checks_loadouts() {
        return Ok(true);
    }
    let (holders, queue) = (tickets::holders(tx, ticket)?, plan.queue.as_ref().map(|it| it.id.as_str()));
    for &player in &holders {
        let who = Entrant::enrol(tx, player, &plan.game)?;
        let Err(refusal) = studio::check_loadout(tx, &who, Some(&plan.mode.name), queue) else { continue };
        for &holder in &holders {
            // It holds no name, which would outlast its player's account.
            let whose = if holder == player { "your loadout" } else { "a party member's loadout" };
            dismiss(tx, holder, &format!("{whose} was refused: {}", refusal.detail))?;
        }
        return tickets::remove(tx, ticket).map(|()| false);
    }
    Ok(true)
}
