//! One tick of a match, composed of phases.
//!
//! | Phase | Needs the map | Runs on a predicting client |
//! |---|---|---|
//! | [`movement::walk`] moves a unit | yes | for its own mech |
//! | [`shot::trace`] finds what a shot meets | yes | for its own shots |
//! | [`Claim::check`](claim::Claim::check) turns a claimed hit into damage | no | no |
//! | [`Hit::apply`](hit::Hit::apply) takes health and keeps the score | no | no |

mod armament;
mod beacons;
mod claim;
mod flight;
mod hangar;
mod hit;
mod lock;
mod movement;
mod shot;
mod victory;

use matchlock::{Entities, Setup, Step};

pub use victory::outcome;

use crate::{Beacon, Gauge, Mechs, Pilot, TEAMS, World};

/// Room for the projectiles of a heavy fight, so that a tick does not allocate.
const PROJECTILES_A_SEAT: usize = 10;

pub fn start(setup: &Setup<Mechs>) -> World {
    let (content, seats) = (setup.content(), setup.seats().len());
    let mut world = World {
        bars: [Gauge::FULL; TEAMS],
        pilots: setup.seats().map(Pilot::new).collect(),
        beacons: content.map.beacons.iter().map(|site| Beacon::new(site.position)).collect(),
        mechs: Entities::with_capacity(seats),
        projectiles: Entities::with_capacity(seats * PROJECTILES_A_SEAT),
        wrecks: Entities::with_capacity(usize::from(content.rules.wrecks) + seats),
    };
    for pilot in world.pilots.values_mut() {
        world.mechs.spawn(hangar::deploy(pilot, 0, setup, setup.start()));
    }
    world
}

pub fn step(world: &mut World, step: &mut Step<Mechs>) {
    for mech in world.mechs.values_mut() {
        if let Some(input) = step.input(mech.seat) {
            movement::walk(mech, input, step);
        }
    }
    flight::advance(world, step);
    if step.decides() {
        lock::track(world, step);
    }
    for (seat, input) in step.inputs() {
        armament::operate(world, seat, input, step);
    }
    if step.decides() {
        // A mech falls only here, so one that is destroyed on this tick still fires on it, whatever its seat.
        hangar::scrap_destroyed(world, step);
        hangar::respawn(world, step);
        beacons::contest(world, step);
        beacons::drain_bars(world, step);
    }
}
