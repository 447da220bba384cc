//! When a match ends, and who wins it.

use matchlock::{Moment, Outcome, Team};

use crate::{Mechs, Status, TEAMS, World};

/// A team is beaten when its bar is empty or its last mech is lost. Otherwise the fuller bar wins at the time limit.
pub fn outcome(world: &World, moment: &Moment<Mechs>) -> Option<Outcome> {
    let standings: [(bool, u32); TEAMS] = std::array::from_fn(|team| {
        let members = moment.setup().members(Team(team as u8));
        let fights =
            world.pilots.values().any(|pilot| members.contains(pilot.seat) && pilot.status != Status::Out);
        let bar = world.bars[team].at(moment.tick());
        // The bits of floats that are not negative are in the order of their values.
        (fights && bar > 0.0, bar.abs().to_bits())
    });
    if standings.iter().all(|&(unbeaten, _)| unbeaten) && !moment.time_is_up() {
        return None;
    }
    let pilots = || world.pilots.values();
    let outcome = Outcome::highest(standings)
        .with_statistic("Damage", pilots().map(|pilot| pilot.damage))
        .with_statistic("Kills", pilots().map(|pilot| pilot.kills))
        .with_statistic("Beacons", pilots().map(|pilot| pilot.captures))
        .with_statistic("Deaths", pilots().map(|pilot| pilot.deaths));
    Some(outcome)
}
