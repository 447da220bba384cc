//! One tick of a match, composed of phases.
//!
//! | Phase | Needs the map | Runs on a predicting client |
//! |---|---|---|
//! | [`abilities::operate`] steps a unit's abilities | for area damage | for its own mech |
//! | [`movement::walk`] moves a unit | yes | for its own mech |
//! | [`shot::trace`] finds what a shot meets | yes | for its own shots |
//! | [`Claim::check`](claim::Claim::check) turns a claimed hit into damage | no | no |
//! | [`Hit::apply`](hit::Hit::apply) takes health and keeps the score | no | no |
//!
//! Under [`quorum`] the server takes the same step with no map. It follows the poses that clients report in place of
//! walking, and puts shots to the vote in place of tracing them.

mod abilities;
mod armament;
mod beacons;
mod claim;
mod flight;
mod hangar;
mod hit;
mod lock;
mod movement;
mod pose;
mod quorum;
mod shot;
mod tutorial;
mod victory;
mod waves;

use matchlock::{Entities, Setup, Step, Team};

pub use pose::{Momentum, Pose, Shove};
pub use quorum::Shot;
pub use victory::outcome;

use crate::stage::{SQUAD, TUTORIAL, WAVES};
use crate::{Beacon, Course, Fit, Gauge, Mechs, Pilot, Stage, TEAMS, World, fog};

/// Room for the projectiles of a heavy fight, so that a tick does not allocate.
const PROJECTILES_A_SEAT: usize = 10;

pub fn start(setup: &Setup<Mechs>) -> World {
    let (content, seats) = (setup.content(), setup.seats().len());
    let stage = match setup.mode() {
        WAVES => Stage::Waves { assault: waves::announce(0, setup, setup.start()) },
        TUTORIAL => Stage::Tutorial { course: Course { lesson: 0, began: setup.start(), progress: 0.0 } },
        _ => Stage::Beacons,
    };
    let mut world = World {
        stage,
        bars: [Gauge::FULL; TEAMS],
        pilots: setup.seats().map(Pilot::new).collect(),
        beacons: content.map.beacons.iter().map(|site| Beacon::new(site.position)).collect(),
        mechs: Entities::with_capacity(seats),
        projectiles: Entities::with_capacity(seats * PROJECTILES_A_SEAT),
        tracers: Entities::with_capacity(seats * PROJECTILES_A_SEAT),
        wrecks: Entities::with_capacity(usize::from(content.rules.wrecks) + seats),
    };
    match stage {
        Stage::Beacons => setup.teams().for_each(|team| field_team(&mut world, team, setup)),
        Stage::Waves { .. } => {
            field_team(&mut world, SQUAD, setup);
            world.beacons.values_mut().for_each(|beacon| beacon.holder = Some(SQUAD));
        }
        Stage::Tutorial { .. } => {
            hangar::send_in(
                &mut world,
                hangar::build(tutorial::PUPIL, Fit::stock(content.tutorial.mech), setup, setup.start()),
            );
        }
    }
    world
}

/// Fills the hangars of a team, and stands each pilot in a mech.
fn field_team(world: &mut World, team: Team, setup: &Setup<Mechs>) {
    for pilot in world.pilots.values_mut().filter(|pilot| setup.team(pilot.seat) == team) {
        world.mechs.spawn(hangar::stock(pilot, setup));
    }
}

pub fn step(world: &mut World, step: &mut Step<Mechs>) {
    for (seat, input) in step.inputs() {
        abilities::operate(world, seat, input, step);
    }
    for mech in world.mechs.values_mut() {
        match step.input(mech.seat) {
            Some(input) if step.is_refereed() => pose::follow(mech, input, step),
            Some(input) => movement::walk(mech, input, step),
            None => {}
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
        match world.stage {
            Stage::Beacons => {}
            Stage::Waves { assault } => waves::advance(world, assault, step),
            Stage::Tutorial { course } => tutorial::advance(world, course, step),
        }
        fog::look(world, step);
        fog::trace_projectiles(world, step);
    }
}
