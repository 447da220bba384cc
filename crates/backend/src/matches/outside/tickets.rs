//! Tells a host whose ticket it has been shown.

use matchlock_api::hosts::{CheckTicket, TicketHolder};
use matchlock_protocol::ticket::{Ticket, TicketError};

use crate::accounts;
use crate::cluster::keys;
use crate::context::Tx;
use crate::http::Host;
use crate::matches::Match;
use crate::problem::{Problem, Result};

pub fn check(tx: &Tx, _: &Host, CheckTicket { host, ticket }: &CheckTicket) -> Result<TicketHolder> {
    let (host, ticket) = (super::host_name(host)?, keys::read(tx, ticket.trim())?);
    let Ticket { match_id, seat, player, serial, expires, .. } =
        ticket.ok_or_else(|| Problem::forbidden(TicketError::Forged).code("ticket_forged"))?;
    if tx.now.seconds().cast_unsigned() >= expires {
        return Err(Problem::forbidden(TicketError::Expired).code("ticket_expired"));
    }
    let found = Match::load(tx, match_id)?;
    let found = found.ok_or_else(|| Problem::forbidden("the ticket's match is over").code("match_over"))?;
    if found.host != host {
        return Err(Problem::forbidden("the ticket is for another host").code("wrong_host"));
    }
    // A refusal undoes it.
    let newest: Option<i64> = tx.first(
        "UPDATE seats SET serial = serial + 1 WHERE match_id = ?1 AND seat = ?2 AND player = ?3 AND is_held
         RETURNING serial - 1",
        &[&match_id, &seat.0, &player],
    )?;
    match newest.map(i64::cast_unsigned) {
        None => {
            Err(Problem::forbidden("the ticket's player has left the match, or was removed").code("expelled"))
        }
        Some(newest) if newest != serial => {
            Err(Problem::forbidden("the ticket has been used, or replaced by a newer one")
                .code("ticket_used"))
        }
        Some(_) => Ok(TicketHolder {
            match_id: match_id.to_string(),
            seat: seat.0,
            team: found.charter.terms.teams[seat.index()].0,
            player: accounts::person(tx, player)?,
        }),
    }
}
