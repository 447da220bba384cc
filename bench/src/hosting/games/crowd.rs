//! One match that is far larger than a packet: 100 seats, and 2,000 of the arena's units that all see each other.

use fastrand::Rng;
use matchlock::{Entities, Game, Mode, Moment, Outcome, Replicate, Seat, Setup, Sight, Step};

use super::arena::{Input, Unit};

pub const CROWD: &str = "crowd";
pub const SEATS: usize = 100;
const UNITS: usize = 2000;

/// In metres: a seat's news favours the units this close to its own.
const NEAR: f32 = 30.0;

pub struct Crowd;

#[derive(Replicate)]
pub struct World {
    /// The first hundred are the seats' own.
    units: Entities<Unit>,
}

impl Game for Crowd {
    const NAME: &'static str = "crowd";

    type Content = ();
    type World = World;
    type Input = Input;
    type Event = ();

    fn modes(_: &()) -> Vec<Mode> {
        vec![Mode::new(CROWD, [SEATS as u8 / 2; 2])]
    }

    fn start(_: &Setup<Self>) -> World {
        let random = &mut Rng::with_seed(0);
        World { units: (0..UNITS).map(|index| Unit::new(Seat(index.min(SEATS) as u8), random)).collect() }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        let random = &mut Rng::with_seed(step.tick().0.into());
        for unit in world.units.values_mut().filter(|_| step.decides()) {
            unit.walk(random, step.dt());
            unit.change(random);
        }
    }

    /// Each unit is looked at twice a second.
    fn sight(world: &World, sight: &mut Sight<Self>) {
        let turn = sight.tick().0 as usize % 15;
        for (id, unit) in world.units.iter().skip(turn).step_by(15) {
            let own = (0..SEATS as u8).map(Seat).zip(world.units.values());
            let near = own.filter(|(_, own)| own.position.distance_squared(unit.position) < NEAR * NEAR);
            sight.favour(id, near.map(|(seat, _)| seat).collect());
        }
    }

    fn outcome(_: &World, _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}
