//! A ban ends every session, so only signing in need look for one.

use matchlock_api::Done;
use matchlock_api::admin::{BanPlayer, LiftBan};

use super::{Sanction, sessions};
use crate::activity;
use crate::http::{Admin, Routes};

pub const BAN: Sanction = Sanction { table: "bans", state: "banned" };

pub fn routes(routes: &mut Routes) {
    routes.add(|tx, _: &Admin, BanPlayer { id, reason, seconds }| {
        let player = BAN.impose(tx, id, reason, *seconds)?;
        activity::withdraw(tx, player)?;
        sessions::end_all(tx, player).map(|()| Done {})
    });
    routes.add(|tx, _: &Admin, LiftBan { id }| BAN.lift(tx, id).map(|_| Done {}));
}
