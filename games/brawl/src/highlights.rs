//! What a replay's timeline shows.

use matchlock::math::{Vec2, Vec3, vec3};
use matchlock::{Highlight, Highlights};

use crate::content::RANKS;
use crate::{Brawl, Event, World};

pub fn name(event: &Event, world: &World, highlights: &mut Highlights<Brawl>) {
    match *event {
        Event::Kill { attacker, victim, place, at } => {
            let kill = Highlight::new("kill").against(victim).at(on_ground(at));
            highlights.add(match attacker {
                Some(attacker) => kill.by(attacker),
                None => kill,
            });
            if place == 3 {
                highlights.add(Highlight::new("final_duel"));
            }
        }
        Event::Learn { seat, rank, .. } if usize::from(rank) == RANKS => {
            highlights.add(Highlight::new("mastery").by(seat));
        }
        Event::Shrink { .. } => highlights.add(Highlight::new("ring").at(on_ground(world.ring.next.centre))),
        _ => {}
    }
}

/// The tools take `y` for height.
fn on_ground(place: Vec2) -> Vec3 {
    vec3(place.x, 0.0, place.y)
}
