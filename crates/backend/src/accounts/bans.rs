//! A ban ends every session, so only signing in need look for one.

use matchlock_api::Done;
use matchlock_api::admin::{BanPlayer, Banned, LiftBan};
use matchlock_protocol::admission::PlayerId;

use super::{Sanction, sessions};
use crate::context::Tx;
use crate::http::{Admin, Routes};
use crate::problem::Result;
use crate::{activity, matches};

pub const BAN: Sanction = Sanction { table: "bans", state: "banned" };

pub fn routes(routes: &mut Routes) {
    routes.add(ban);
    routes.add(|tx, by: &Admin, LiftBan { id }| BAN.lift(tx, by, id).map(|_| Done {}));
}

pub fn is_banned(tx: &Tx, player: PlayerId) -> Result<bool> {
    Ok(BAN.of(tx, player)?.is_some())
}

fn ban(tx: &Tx, by: &Admin, BanPlayer { id, reason, seconds, reverse_days }: &BanPlayer) -> Result<Banned> {
    let player = BAN.impose(tx, by, id, reason, *seconds)?;
    let reversed = reverse_days.map(|days| matches::reverse(tx, player, days)).transpose()?;
    activity::withdraw(tx, player)?;
    sessions::end_all(tx, player)?;
    Ok(Banned { reversed: reversed.unwrap_or_default() })
}
