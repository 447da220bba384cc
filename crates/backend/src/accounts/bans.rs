//! A ban ends every session, so only signing in need look for one.

use std::time::Duration;

use matchlock_api::Done;
use matchlock_api::admin::{Ban, BanPlayer, LiftBan};
use matchlock_protocol::admission::PlayerId;

use super::sessions;
use crate::clock::Time;
use crate::context::Tx;
use crate::http::{Admin, Routes};
use crate::problem::{Problem, Result};
use crate::{activity, text};

const LONGEST_REASON: usize = 500;

pub fn routes(routes: &mut Routes) {
    routes.add(ban);
    routes.add(lift);
}

pub fn of(tx: &Tx, player: PlayerId) -> Result<Option<Ban>> {
    let sql = "SELECT reason, ends FROM bans WHERE player = ?1 AND (ends IS NULL OR ends > ?2)";
    let row: Option<(_, Option<Time>)> = tx.first(sql, &[&player, &tx.now])?;
    Ok(row.map(|(reason, ends)| Ban { reason, until: ends.map(Time::seconds) }))
}

pub fn check(tx: &Tx, player: PlayerId) -> Result {
    let Some(Ban { reason, until }) = of(tx, player)? else { return Ok(()) };
    let span = until.map(|until| format!(" for another {}", text::span(Time(until * 1000).since(tx.now))));
    Err(Problem::forbidden(format!("this account is banned{}: {reason}", span.unwrap_or_default()))
        .code("banned"))
}

fn ban(tx: &Tx, _: &Admin, call: &BanPlayer) -> Result<Done> {
    let (player, reason) =
        (super::find(tx, &call.id)?, text::required("a reason", &call.reason, LONGEST_REASON)?);
    let ends = call.seconds.map(|seconds| tx.now + Duration::from_secs(seconds.into()));
    tx.run(
        "INSERT INTO bans VALUES (?1, ?2, ?3) ON CONFLICT (player) DO UPDATE SET reason = ?2, ends = ?3",
        &[&player, &reason, &ends],
    )?;
    activity::withdraw(tx, player)?;
    sessions::end_all(tx, player).map(|()| Done {})
}

fn lift(tx: &Tx, _: &Admin, LiftBan { id }: &LiftBan) -> Result<Done> {
    tx.run("DELETE FROM bans WHERE player = ?1", &[&super::find(tx, id)?])?;
    Ok(Done {})
}
