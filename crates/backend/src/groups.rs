//! Players who have joined each other by a code: a party, or a private room. A player is in one at most.

mod invitations;
mod party;
mod room;
mod start;
mod versions;

use std::time::Duration;

use matchlock_protocol::admission::PlayerId;

pub use self::invitations::{decline, inviters};
pub use self::party::describe as party;
pub use self::room::describe as room;
use crate::chat::{self, Name};
use crate::clock::{DAY, HOUR};
use crate::context::Tx;
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};
use crate::service::Service;
use crate::{matchmaking, presence, random, text};

pub const SERVICE: Service = Service {
    name: "groups",
    migrations: &[include_str!("groups/1.sql")],
    routes: |routes| {
        invitations::routes(routes);
        party::routes(routes);
        room::routes(routes);
        routes.add_task(start::start);
    },
    records: &[
        ("groups", "SELECT kind FROM groups JOIN members ON members.group_id = groups.id WHERE player = ?1"),
        ("kicks", "SELECT group_id FROM kicks WHERE player = ?1"),
        ("party_invitations", "SELECT ends FROM party_invitations WHERE player = ?1"),
    ],
    sweep,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Party,
    Room,
}

pub struct Group {
    id: i64,
    kind: Kind,
    code: String,
    /// In the order in which they joined. The first leads.
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub player: PlayerId,
    /// In a room.
    team: u8,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::Room => "room",
        }
    }

    /// From its last change or match.
    fn lifetime(self) -> Duration {
        match self {
            Self::Party => DAY * 7,
            Self::Room => HOUR * 6,
        }
    }
}

pub fn of(tx: &Tx, player: PlayerId, kind: Kind) -> Result<Option<Group>> {
    let sql = "SELECT id, code FROM groups JOIN members ON group_id = id WHERE player = ?1 AND kind = ?2";
    tx.first(sql, &[&player, &kind.name()])?.map(|(id, code)| Group::load(tx, id, kind, code)).transpose()
}

fn any_of(tx: &Tx, player: PlayerId) -> Result<Option<Group>> {
    of(tx, player, Kind::Party)?.map_or_else(|| of(tx, player, Kind::Room), |party| Ok(Some(party)))
}

/// Tells the player's group that something about them has changed.
pub fn announce(tx: &Tx, player: PlayerId) -> Result {
    any_of(tx, player)?.map_or(Ok(()), |group| group.touch(tx))
}

/// Takes the player out of whichever they are in.
pub fn leave_any(tx: &Tx, player: PlayerId) -> Result {
    any_of(tx, player)?.map_or(Ok(()), |group| group.remove(tx, player))
}

pub fn leave(tx: &Tx, player: PlayerId, kind: Kind) -> Result {
    of(tx, player, kind)?.map_or(Ok(()), |group| group.remove(tx, player))
}

fn sweep(tx: &Tx) -> Result {
    for kind in [Kind::Party, Kind::Room] {
        let sql = "SELECT player FROM members JOIN groups ON id = group_id WHERE kind = ?1 AND touched < ?2";
        let idle = tx.all(sql, &[&kind.name(), &(tx.now - kind.lifetime())])?;
        idle.into_iter().try_for_each(|player| leave_any(tx, player))?;
    }
    invitations::sweep(tx)
}

fn new_code(tx: &Tx) -> Result<String> {
    loop {
        let code = random::code::<6>()?;
        if !tx.exists("SELECT 1 FROM groups WHERE code = ?1", &[&code])? {
            return Ok(code);
        }
    }
}

impl Group {
    fn load(tx: &Tx, id: i64, kind: Kind, code: String) -> Result<Self> {
        let rows = tx.all("SELECT player, team FROM members WHERE group_id = ?1 ORDER BY place", &[&id])?;
        Ok(Self {
            id,
            kind,
            code,
            members: rows.into_iter().map(|(player, team)| Member { player, team }).collect(),
        })
    }

    fn found(tx: &Tx, kind: Kind, founder: PlayerId) -> Result<Self> {
        let sql = "INSERT INTO groups VALUES ((SELECT coalesce(max(id), 0) + 1 FROM groups), ?1, ?2, ?3, ?4)
            RETURNING id";
        let (code, channel) = (new_code(tx)?, Name::group(kind.name(), random::number()?));
        let id = tx.one(sql, &[&kind.name(), &code, &tx.now, &channel])?;
        let mut group = Self { id, kind, code, members: Vec::new() };
        group.admit(tx, Member { player: founder, team: 0 }).map(|()| group)
    }

    fn find(tx: &Tx, kind: Kind, typed: &str) -> Result<Self> {
        let code = random::read_code(typed);
        let id = tx.first("SELECT id FROM groups WHERE code = ?1 AND kind = ?2", &[&code, &kind.name()])?;
        Self::load(
            tx,
            id.ok_or_else(|| Problem::missing(format!("no {} has that code", kind.name())))?,
            kind,
            code,
        )
    }

    /// The player's group, which they must be in.
    fn joined(tx: &Tx, player: PlayerId, kind: Kind) -> Result<Self> {
        of(tx, player, kind)?.ok_or_else(|| Problem::conflict(format!("you are in no {}", kind.name())))
    }

    /// Likewise, and they must lead it.
    fn led(tx: &Tx, player: PlayerId, kind: Kind) -> Result<Self> {
        let group = Self::joined(tx, player, kind)?;
        group.check_leader(player).map(|()| group)
    }

    pub fn check_leader(&self, player: PlayerId) -> Result {
        let refusal = || Problem::forbidden(format!("only the {}'s leader can do that", self.kind.name()));
        (self.members[0].player == player).then_some(()).ok_or_else(refusal)
    }

    fn has(&self, player: PlayerId) -> bool {
        self.members.iter().any(|member| member.player == player)
    }

    fn channel(&self, tx: &Tx) -> Result<Name> {
        Ok(tx.one("SELECT channel FROM groups WHERE id = ?1", &[&self.id])?)
    }

    fn admit(&mut self, tx: &Tx, member: Member) -> Result {
        leave_any(tx, member.player)?;
        tx.run(
            "INSERT INTO members (player, group_id, place, team)
             VALUES (?1, ?2, (SELECT coalesce(max(place), 0) + 1 FROM members WHERE group_id = ?2), ?3)",
            &[&member.player, &self.id, &member.team],
        )?;
        self.members.push(member);
        chat::join(tx, &self.channel(tx)?, member.player)?;
        presence::note_here(tx, member.player)?;
        self.regroup(tx)
    }

    fn remove(&self, tx: &Tx, player: PlayerId) -> Result {
        tx.run("DELETE FROM members WHERE player = ?1", &[&player])?;
        chat::part(tx, &self.channel(tx)?, player)?;
        invitations::withdraw(tx, player)?;
        self.regroup(tx)?;
        if self.members.len() == 1 {
            tx.run("DELETE FROM groups WHERE id = ?1", &[&self.id])?;
        }
        Ok(())
    }

    /// The code changes, or they could come straight back.
    fn kick(tx: &Tx, leader: PlayerId, kind: Kind, id: &str) -> Result {
        let (group, player) = (Self::led(tx, leader, kind)?, text::player_id(id)?);
        if !group.has(player) {
            return Err(Problem::missing(format!("that player is not in your {}", kind.name())));
        }
        tx.run("UPDATE groups SET code = ?2 WHERE id = ?1", &[&group.id, &new_code(tx)?])?;
        tx.run("INSERT INTO kicks VALUES (?1, ?2) ON CONFLICT DO NOTHING", &[&player, &group.id])?;
        group.remove(tx, player)
    }

    /// A ticket is for the players who were together when it was made.
    fn regroup(&self, tx: &Tx) -> Result {
        self.members.iter().try_for_each(|member| matchmaking::cancel(tx, member.player))?;
        self.touch(tx)
    }

    pub fn touch(&self, tx: &Tx) -> Result {
        tx.run("UPDATE groups SET touched = ?2 WHERE id = ?1", &[&self.id, &tx.now])?;
        self.members.iter().try_for_each(|member| pushes::notify(tx, member.player, Topic::Activity))
    }
}
