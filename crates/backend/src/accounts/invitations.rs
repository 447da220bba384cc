//! Codes for a server that is closed to strangers.

use std::time::Duration;

use matchlock_api::Done;
use matchlock_api::admin::{Invitation, Invitations, Invite, ListInvitations, WithdrawInvitation};

use crate::clock::Time;
use crate::context::Tx;
use crate::http::{Admin, Routes};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::random;

pub fn routes(routes: &mut Routes) {
    routes.add(invite);
    routes.add(list);
    routes.add(withdraw);
}

pub fn redeem(tx: &Tx, typed: Option<&str>) -> Result {
    let code = random::read_code(typed.unwrap_or_default());
    let sql = "UPDATE invitations SET uses = uses - 1
        WHERE code = ?1 AND uses > 0 AND (expires IS NULL OR expires > ?2)";
    let detail = match tx.run(sql, &[&code, &tx.now])? {
        1 => return Ok(()),
        _ if code.is_empty() => "this server needs an invitation code for a new account",
        _ => "that invitation code is wrong, used up or expired",
    };
    Err(Problem::forbidden(detail).code("invitation_required"))
}

fn describe((code, uses_left, expires): (String, u32, Option<Time>)) -> Invitation {
    Invitation { code: random::spell(&code), uses_left, expires_at: expires.map(Time::seconds) }
}

fn invite(tx: &Tx, _: &Admin, call: &Invite) -> Result<Invitation> {
    let (code, uses) = (random::code::<12>()?, call.uses.unwrap_or(1));
    if uses == 0 {
        return Err(Problem::invalid("an invitation needs at least one use"));
    }
    let expires = call.seconds.map(|seconds| tx.now + Duration::from_secs(seconds.into()));
    tx.run("INSERT INTO invitations VALUES (?1, ?2, ?3)", &[&code, &uses, &expires])?;
    Ok(describe((code, uses, expires)))
}

fn list(tx: &Tx, _: &Admin, call: &ListInvitations) -> Result<Invitations> {
    let page = Page::<String>::new(call.limit, &call.cursor)?;
    let mut rows: Vec<(String, _, _)> = tx.all(
        "SELECT code, uses, expires FROM invitations
         WHERE code > ?1 AND uses > 0 AND (expires IS NULL OR expires > ?2) ORDER BY code LIMIT ?3",
        &[&page.after.as_deref().unwrap_or_default(), &tx.now, &page.rows()],
    )?;
    let next_cursor = page.cut(&mut rows, |row| row.0.clone());
    Ok(Invitations { invitations: rows.into_iter().map(describe).collect(), next_cursor })
}

fn withdraw(tx: &Tx, _: &Admin, WithdrawInvitation { code }: &WithdrawInvitation) -> Result<Done> {
    let removed = tx.run("DELETE FROM invitations WHERE code = ?1", &[&random::read_code(code)])?;
    (removed > 0).then_some(Done {}).ok_or_else(|| Problem::missing("there is no such invitation"))
}
