//! Those outside a clan who have applied, been invited or been kicked.

use std::time::Duration;

use matchlock_api::clans::Role;
use matchlock_protocol::admission::PlayerId;

use super::Clan;
use crate::clock::DAY;
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};

/// Of applications, and of invitations.
const MOST_A_CLAN: usize = 500;
const MOST_A_PLAYER: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Applied,
    Invited,
    Kicked,
}

impl Status {
    fn name(self) -> &'static str {
        match self {
            Self::Applied => "applied",
            Self::Invited => "invited",
            Self::Kicked => "kicked",
        }
    }

    fn lifetime(self) -> Duration {
        if self == Self::Kicked { DAY } else { DAY * 14 }
    }
}

pub fn status(tx: &Tx, clan: &Clan, player: PlayerId) -> Result<Option<Status>> {
    let sql = "SELECT status FROM clan_candidates WHERE player = ?1 AND clan = ?2 AND ends > ?3";
    let name: Option<String> = tx.first(sql, &[&player, &clan.id, &tx.now])?;
    Ok([Status::Applied, Status::Invited, Status::Kicked]
        .into_iter()
        .find(|it| name.as_deref() == Some(it.name())))
}

/// Oldest first.
pub fn players(tx: &Tx, clan: &Clan, status: Status) -> Result<Vec<PlayerId>> {
    let sql = "SELECT player FROM clan_candidates WHERE clan = ?1 AND status = ?2 AND ends > ?3 ORDER BY ends, player";
    Ok(tx.all(sql, &[&clan.id, &status.name(), &tx.now])?)
}

pub fn clans(tx: &Tx, player: PlayerId, status: Status) -> Result<Vec<i64>> {
    let sql = "SELECT clan FROM clan_candidates WHERE player = ?1 AND status = ?2 AND ends > ?3 ORDER BY ends, clan";
    Ok(tx.all(sql, &[&player, &status.name(), &tx.now])?)
}

pub fn set(tx: &Tx, clan: &Clan, player: PlayerId, status: Status) -> Result {
    if status != Status::Kicked {
        let what = if status == Status::Applied { "applications" } else { "invitations" };
        let counts = [
            ("a clan", players(tx, clan, status)?.len(), MOST_A_CLAN),
            ("a player", clans(tx, player, status)?.len(), MOST_A_PLAYER),
        ];
        if let Some((who, _, most)) = counts.into_iter().find(|(_, count, most)| count >= most) {
            return Err(Problem::conflict(format!("{who} can have {most} open {what}")));
        }
    }
    tx.run(
        "INSERT INTO clan_candidates VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (player, clan) DO UPDATE SET status = ?3, ends = ?4",
        &[&player, &clan.id, &status.name(), &(tx.now + status.lifetime())],
    )?;
    announce(tx, clan, player)
}

/// Returns whether they had this status.
pub fn clear(tx: &Tx, clan: &Clan, player: PlayerId, status: Status) -> Result<bool> {
    let sql = "DELETE FROM clan_candidates WHERE player = ?1 AND clan = ?2 AND status = ?3 AND ends > ?4";
    let had = tx.run(sql, &[&player, &clan.id, &status.name(), &tx.now])? == 1;
    if had {
        announce(tx, clan, player)?;
    }
    Ok(had)
}

/// A player's applications and invitations.
pub fn withdraw_all(tx: &Tx, player: PlayerId) -> Result {
    for status in [Status::Applied, Status::Invited] {
        for id in clans(tx, player, status)? {
            clear(tx, &Clan::load(tx, id)?, player, status)?;
        }
    }
    Ok(())
}

pub fn dismiss_all(tx: &Tx, clan: &Clan) -> Result {
    let players = tx.all("DELETE FROM clan_candidates WHERE clan = ?1 RETURNING player", &[&clan.id])?;
    players.into_iter().try_for_each(|player| pushes::notify(tx, player, Topic::Clan))
}

fn announce(tx: &Tx, clan: &Clan, player: PlayerId) -> Result {
    pushes::notify(tx, player, Topic::Clan)?;
    clan.touch(tx, Role::Officer)
}
