//! Promoting, demoting, handing over and kicking.

use matchlock_api::clans::{KickFromClan, Membership, Role, SetRole};
use matchlock_protocol::admission::PlayerId;

use super::candidates::{self, Status};
use super::{Clan, listing};
use crate::accounts;
use crate::context::Tx;
use crate::http::{Entrant, Routes};
use crate::inbox::Event;
use crate::problem::{Problem, Result};

pub fn routes(routes: &mut Routes) {
    routes.add(set_role);
    routes.add(kick);
}

fn other_member(tx: &Tx, clan: &Clan, me: &Entrant, id: &str) -> Result<(PlayerId, Role)> {
    let player = accounts::find_other(tx, me.id, id)?;
    Ok((player, clan.role_of(player).ok_or_else(|| Problem::missing("that player is not in your clan"))?))
}

fn set_role(tx: &Tx, me: &Entrant, call: &SetRole) -> Result<Membership> {
    let clan = Clan::run_by(tx, &call.id, me.id, Role::Leader)?;
    let (player, role) = other_member(tx, &clan, me, &call.player_id)?;
    if role != call.role {
        if call.role == Role::Leader {
            clan.appoint(tx, me.id, Role::Officer)?;
        }
        clan.appoint(tx, player, call.role)?;
        clan.tell(tx, player, Event::Appointed(call.role))?;
        clan.touch(tx, Role::Member)?;
    }
    listing::membership(tx, me)
}

fn kick(tx: &Tx, me: &Entrant, KickFromClan { id, player_id }: &KickFromClan) -> Result<Membership> {
    let clan = Clan::run_by(tx, id, me.id, Role::Officer)?;
    let (player, role) = other_member(tx, &clan, me, player_id)?;
    if Some(role) >= clan.role_of(me.id) {
        return Err(Problem::forbidden("you can remove only those of a lower role"));
    }
    clan.remove(tx, player)?;
    candidates::set(tx, &clan, player, Status::Kicked)?;
    clan.tell(tx, player, Event::Kicked)?;
    listing::membership(tx, me)
}
