//! Keeps those who hide from the seats that do not see them.

use matchlock::{Seats, Sight};

use crate::{Brawl, Event, World};

pub fn show(world: &World, sight: &mut Sight<Brawl>) {
    let content = sight.content();
    for (id, fighter) in world.fighters.iter() {
        sight.show(id, world.audience_of(fighter, content));
    }
}

/// A hit exposes its victim, so its place gives nothing away.
pub fn witnesses(event: &Event, world: &World, sight: &Sight<Brawl>) -> Seats {
    match *event {
        Event::Cast { seat, .. } | Event::Learn { seat, .. } | Event::LevelUp { seat, .. } => {
            let doer = world.fighters.iter().find(|(_, fighter)| fighter.seat == seat);
            doer.map_or(Seats::ALL, |(id, _)| sight.seen_by(id) | Seats::only(seat))
        }
        Event::Hit { .. } | Event::Kill { .. } | Event::Shrink { .. } => Seats::ALL,
    }
}
