//! When a match ends, and who wins it.

use matchlock::{Moment, Outcome, Team};

use super::tutorial;
use crate::stage::{ENEMIES, SQUAD};
use crate::{Mechs, Stage, Status, TEAMS, World};

pub fn outcome(world: &World, moment: &Moment<Mechs>) -> Option<Outcome> {
    let outcome = match world.stage {
        Stage::Beacons => between_teams(world, moment),
        Stage::Waves { .. } => against_waves(world, moment),
        Stage::Tutorial { course } => tutorial::is_passed(course, moment).then(|| Outcome::win(SQUAD)),
    };
    let pilots = || world.pilots.values();
    let outcome = outcome?
        .with_statistic("Damage", pilots().map(|pilot| pilot.damage))
        .with_statistic("Kills", pilots().map(|pilot| pilot.kills))
        .with_statistic("Beacons", pilots().map(|pilot| pilot.captures))
        .with_statistic("Deaths", pilots().map(|pilot| pilot.deaths));
    Some(outcome)
}

/// The team that is not beaten wins. At the time limit the fuller bar does.
fn between_teams(world: &World, moment: &Moment<Mechs>) -> Option<Outcome> {
    let standings: [(bool, u32); TEAMS] = std::array::from_fn(|team| {
        // The bits of floats that are not negative are in the order of their values.
        (!is_beaten(Team(team as u8), world, moment), world.bars[team].at(moment.tick()).abs().to_bits())
    });
    let goes_on = standings.iter().all(|&(unbeaten, _)| unbeaten) && !moment.time_is_up();
    (!goes_on).then(|| Outcome::highest(standings))
}

/// The squad must outlast the last wave, within the time limit.
fn against_waves(world: &World, moment: &Moment<Mechs>) -> Option<Outcome> {
    if is_beaten(SQUAD, world, moment) {
        Some(Outcome::win(ENEMIES))
    } else if world.stage.wave(moment.content()).is_none() {
        Some(Outcome::win(SQUAD))
    } else {
        moment.time_is_up().then(|| Outcome::win(ENEMIES))
    }
}

/// Whether a team's bar is empty or its last mech is lost.
fn is_beaten(team: Team, world: &World, moment: &Moment<Mechs>) -> bool {
    let mut pilots = world.pilots.values().filter(|pilot| moment.team(pilot.seat) == team);
    pilots.all(|pilot| pilot.status == Status::Out) || world.bars[team.index()].at(moment.tick()) == 0.0
}
