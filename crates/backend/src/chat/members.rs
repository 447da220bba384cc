//! Who is in a channel. Clans, groups and matches say who joins and leaves theirs.

use matchlock_protocol::admission::PlayerId;

use super::Name;
use crate::clock::Time;
use crate::context::Tx;
use crate::problem::Result;
use crate::pushes::{self, Topic};

#[derive(Clone, Copy)]
pub struct Member {
    /// The number of the last message that they have read, and if they have left, that they can read.
    pub read: i64,
    pub last: Option<i64>,
}

/// The number and time of a channel's last message.
pub fn newest(tx: &Tx, channel: &Name) -> Result<(i64, Option<Time>)> {
    Ok(tx.first("SELECT newest, updated FROM channels WHERE name = ?1", &[channel])?.unwrap_or((0, None)))
}

pub fn find(tx: &Tx, channel: &Name, player: PlayerId) -> Result<Option<Member>> {
    let sql = "SELECT read, last FROM chat_members WHERE player = ?1 AND channel = ?2";
    Ok(tx.first(sql, &[&player, channel])?.map(|(read, last)| Member { read, last }))
}

/// Those who have not left.
pub fn present(tx: &Tx, channel: &Name) -> Result<Vec<PlayerId>> {
    Ok(tx.all("SELECT player FROM chat_members WHERE channel = ?1 AND last IS NULL", &[channel])?)
}

pub fn public_channels(tx: &Tx, player: PlayerId) -> Result<Vec<String>> {
    Ok(tx.all("SELECT channel FROM chat_members WHERE player = ?1 AND is_public", &[&player])?)
}

/// They can read what was said before, and none of it counts as unread.
pub fn join(tx: &Tx, channel: &Name, player: PlayerId) -> Result {
    let sql = "INSERT INTO chat_members VALUES (?1, ?2, ?3, ?4, NULL)
        ON CONFLICT (player, channel) DO UPDATE SET read = ?4, last = NULL WHERE chat_members.last IS NOT NULL";
    if tx.run(sql, &[&player, channel, &channel.is_public(), &newest(tx, channel)?.0])? == 0 {
        return Ok(());
    }
    pushes::notify(tx, player, Topic::Chat)
}

/// They keep what was said until now.
pub fn part(tx: &Tx, channel: &Name, player: PlayerId) -> Result {
    let (newest, Some(_)) = newest(tx, channel)? else { return expel(tx, channel, player) };
    let sql =
        "UPDATE chat_members SET read = ?3, last = ?3 WHERE player = ?1 AND channel = ?2 AND last IS NULL";
    if tx.run(sql, &[&player, channel, &newest])? == 0 {
        return Ok(());
    }
    pushes::notify(tx, player, Topic::Chat)
}

/// Everyone parts.
pub fn close(tx: &Tx, channel: &Name) -> Result {
    present(tx, channel)?.into_iter().try_for_each(|player| part(tx, channel, player))
}

/// They keep nothing.
pub fn expel(tx: &Tx, channel: &Name, player: PlayerId) -> Result {
    if tx.run("DELETE FROM chat_members WHERE player = ?1 AND channel = ?2", &[&player, channel])? == 0 {
        return Ok(());
    }
    super::retention::drop_if_unused(tx, channel)?;
    pushes::notify(tx, player, Topic::Chat)
}

/// A direct channel is named after both its players, and so ends with either's account.
pub fn forget(tx: &Tx, player: PlayerId) -> Result {
    for channel in tx.all::<Name>("SELECT channel FROM chat_members WHERE player = ?1", &[&player])? {
        let Some(partner) = channel.partner(player) else { continue };
        tx.run("DELETE FROM channels WHERE name = ?1", &[&channel])?;
        expel(tx, &channel, partner)?;
    }
    Ok(())
}
