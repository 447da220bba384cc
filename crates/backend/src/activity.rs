//! Where a player is on the way to a match, from all the services that have a say in it.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::play::{Activity, GetActivity};
use matchlock_protocol::admission::PlayerId;

use crate::clock::MINUTE;
use crate::context::{Context, Tx};
use crate::http::{Player, Routes};
use crate::problem::Result;
use crate::{groups, matches, matchmaking};

/// How long a player whose last socket has closed keeps their ticket, and their place in a party or a room.
const TICKET_GRACE: Duration = Duration::from_secs(30);
const GROUP_GRACE: Duration = MINUTE.saturating_mul(2);

/// The players who are seen off in one transaction.
const BATCH: usize = 200;

pub fn routes(routes: &mut Routes) {
    routes.add(|tx, me: &Player, _: &GetActivity| {
        tx.context.hub.note_present(me.id);
        of(tx, me.id)
    });
}

pub fn of(tx: &Tx, player: PlayerId) -> Result<Activity> {
    Ok(Activity {
        party: groups::party(tx, player)?,
        room: groups::room(tx, player)?,
        ticket: matchmaking::describe(tx, player)?,
        seat: matches::describe(tx, player)?,
        barred_seconds: matchmaking::barred_for(tx, player)?.as_secs_f64(),
        dismissal: matchmaking::dismissal(tx, player)?,
        invitations: groups::inviters(tx, player)?,
    })
}

/// Takes a player out of every group, queue and match.
pub fn withdraw(tx: &Tx, player: PlayerId) -> Result {
    groups::leave_any(tx, player)?;
    matchmaking::cancel(tx, player)?;
    matches::give_up_seat(tx, player)
}

/// Someone who has closed the game would only be matched, and then punished for not coming.
pub async fn see_off(context: &Arc<Context>) -> Result {
    let gone = context.hub.take_gone(context.settings.clock.now(), TICKET_GRACE, GROUP_GRACE);
    let steps: [fn(&Tx, PlayerId) -> Result; 2] = [matchmaking::cancel, leave_group];
    for (players, step) in gone.iter().zip(steps) {
        for players in players.chunks(BATCH).map(<[_]>::to_vec) {
            context.write(move |tx| players.iter().try_for_each(|&player| step(tx, player))).await?;
        }
    }
    Ok(())
}

/// A client need not keep its socket while it plays, so the time begins again for one who has a seat.
fn leave_group(tx: &Tx, player: PlayerId) -> Result {
    if matches::describe(tx, player)?.is_none() {
        return groups::leave_any(tx, player);
    }
    let now = tx.now;
    tx.afterwards(move |context| context.hub.note_gone(player, now));
    Ok(())
}
