//! What chat and presence know of a match.

use std::collections::HashSet;

use matchlock_protocol::admission::{MatchId, PlayerId};

use super::{Match, seats};
use crate::chat::{self, Name};
use crate::context::Tx;
use crate::presence;
use crate::problem::Result;

pub struct Battle {
    pub game: String,
    /// If anyone may watch it.
    pub replay: Option<MatchId>,
}

/// The match in which the player holds a seat.
pub fn battle(tx: &Tx, player: PlayerId) -> Result<Option<Battle>> {
    Ok(seats::held(tx, player)?.map(|(Match { id, charter, .. }, ..)| Battle {
        replay: (charter.queue.is_some() && !charter.is_outside).then_some(id),
        game: charter.game,
    }))
}

/// Those who hold a seat in the player's team, if this is that team's channel.
pub fn team_in(tx: &Tx, player: PlayerId, channel: &Name) -> Result<Vec<PlayerId>> {
    let own = seats::held(tx, player)?.filter(|(found, seat, _)| found.channel(*seat) == *channel);
    let Some((found, ..)) = own else { return Ok(Vec::new()) };
    let team = seats::occupants(tx, found.id)?.into_iter().filter(|it| found.channel(it.seat) == *channel);
    Ok(team.filter(|it| it.is_held).map(|it| it.player).collect())
}

/// As the match ends.
pub(super) fn see_out(tx: &Tx, found: &Match) -> Result {
    let occupants = seats::occupants(tx, found.id)?;
    occupants.iter().for_each(|it| presence::announce(tx, it.player));
    let channels: HashSet<_> = occupants.iter().map(|it| found.channel(it.seat)).collect();
    channels.iter().try_for_each(|channel| chat::close(tx, channel))
}
