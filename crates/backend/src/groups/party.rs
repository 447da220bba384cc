//! Players who queue together.

use matchlock_api::play::{Activity, CreateParty, JoinParty, KickFromParty, LeaveParty, Party};
use matchlock_protocol::admission::PlayerId;

use super::{Group, Kind, Member};
use crate::context::Tx;
use crate::http::{Player, Routes};
use crate::matchmaking::MAX_PARTY;
use crate::problem::{Problem, Result};
use crate::{accounts, activity};

pub fn routes(routes: &mut Routes) {
    routes.add(create);
    routes.add(join);
    routes.add(|tx, me: &Player, _: &LeaveParty| {
        super::leave(tx, me.id, Kind::Party)?;
        activity::of(tx, me.id)
    });
    routes.add(|tx, me: &Player, KickFromParty { id }| {
        Group::kick(tx, me.id, Kind::Party, id)?;
        activity::of(tx, me.id)
    });
}

pub fn describe(tx: &Tx, player: PlayerId) -> Result<Option<Party>> {
    let Some(Group { code, members, .. }) = super::of(tx, player, Kind::Party)? else { return Ok(None) };
    let members = members.iter().map(|member| accounts::person(tx, member.player)).collect::<Result<_>>()?;
    Ok(Some(Party { code, members }))
}

fn create(tx: &Tx, me: &Player, _: &CreateParty) -> Result<Activity> {
    if super::of(tx, me.id, Kind::Party)?.is_none() {
        Group::found(tx, Kind::Party, me.id)?;
    }
    activity::of(tx, me.id)
}

fn join(tx: &Tx, me: &Player, JoinParty { code }: &JoinParty) -> Result<Activity> {
    let mut party = Group::find(tx, Kind::Party, code)?;
    if !party.has(me.id) {
        if party.members.len() >= MAX_PARTY.into() {
            return Err(Problem::conflict(format!("that party is full: it has {MAX_PARTY} players")));
        }
        party.admit(tx, Member { player: me.id, team: 0 })?;
    }
    activity::of(tx, me.id)
}
