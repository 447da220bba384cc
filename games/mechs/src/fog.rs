//! Fog of war: which seats learn of each mech, tracer and event.
//!
//! The step looks, and keeps what it finds in [`Mech::spotted_until`]. The answers here only read that.

mod prospect;
mod screens;
mod spotting;
mod tracers;

use matchlock::math::Vec3;
use matchlock::{Moment, Seat, Seats, Sight};

pub use prospect::Prospect;
pub(crate) use screens::Screens;
pub(crate) use spotting::{look, lose, spot};
pub(crate) use tracers::trace_projectiles;

use crate::{Event, Mech, Mechs, World};

/// A blast lies on what it struck, so a line of sight may end this many metres short of it.
const GRAZE: f32 = 1.0;

/// A mech that is further than this many metres from its cue has left it behind, and the place must be seen by itself.
const STRIDE: f32 = 2.0;

pub(crate) fn show(world: &World, sight: &mut Sight<Mechs>) {
    for (id, mech) in world.mechs.iter() {
        sight.show(id, viewers(mech, sight));
    }
    for (id, tracer) in world.tracers.iter() {
        sight.show(id, Seats::ALL.without(team_of(tracer.seat, sight)));
    }
}

/// The seats that are sent a mech.
pub fn viewers(mech: &Mech, moment: &Moment<Mechs>) -> Seats {
    if mech.is_spotted(moment.tick()) { Seats::ALL } else { team_of(mech.seat, moment) }
}

/// The seats that are sent an event.
pub fn witnesses(event: &Event, world: &World, moment: &Moment<Mechs>) -> Seats {
    match *event {
        Event::Beam { seat, .. } | Event::Shot { seat, .. } => {
            // A shooter that fell on this tick has left a wreck, which everybody sees.
            world.mech_of(seat).map_or(Seats::ALL, |(_, shooter)| viewers(shooter, moment))
        }
        Event::Cue { seat, at, .. } => match world.mech_of(seat) {
            Some((_, mech)) if mech.position.distance(at) <= STRIDE => viewers(mech, moment),
            _ if enemy_sees(at + Vec3::Y * GRAZE, seat, world, moment) => Seats::ALL,
            _ => team_of(seat, moment),
        },
        Event::Impact { seat, at, .. } if !enemy_sees(at, seat, world, moment) => team_of(seat, moment),
        // A hit gives its victim away, and none of these says where anybody else is.
        Event::Impact { .. } | Event::Hit { .. } | Event::Kill { .. } | Event::Capture { .. } => Seats::ALL,
    }
}

fn team_of(seat: Seat, moment: &Moment<Mechs>) -> Seats {
    moment.setup().members(moment.team(seat))
}

/// Whether one of a seat's enemies has a point in sight or close by.
fn enemy_sees(point: Vec3, seat: Seat, world: &World, moment: &Moment<Mechs>) -> bool {
    let content = moment.content();
    world.enemies_of(seat, moment.setup()).any(|(_, enemy)| {
        let eye = enemy.eye(content);
        let distance = eye.distance(point);
        distance <= content.rules.close_by
            || content.terrain().ray(eye, point).is_none_or(|share| (1.0 - share) * distance <= GRAZE)
    })
}
