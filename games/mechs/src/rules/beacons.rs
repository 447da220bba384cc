//! Taking beacons, and what holding them does to the other team's bar.

use matchlock::{Moment, Seats, Step, Team};

use crate::{Beacon, Event, Gauge, Mechs, Stage, TEAMS, World};

pub fn contest(world: &mut World, step: &mut Step<Mechs>) {
    let rules = &step.content().rules;
    for (id, beacon) in world.beacons.iter_mut() {
        let inside = world.mechs.values().filter(|mech| rules.in_zone(beacon.position, mech.position));
        let present: Seats = inside.map(|mech| mech.seat).collect();
        let Some(team) = advance(beacon, present, step) else { continue };
        step.emit(Event::Capture { beacon: id, team });
        for pilot in world.pilots.values_mut().filter(|pilot| present.contains(pilot.seat)) {
            pilot.captures = pilot.captures.saturating_add(1);
        }
    }
}

/// Returns the team that takes the beacon on this tick.
fn advance(beacon: &mut Beacon, present: Seats, moment: &Moment<Mechs>) -> Option<Team> {
    let (setup, tick) = (moment.setup(), moment.tick());
    let mut teams = setup.teams().filter(|&team| !(setup.members(team) & present).is_empty());
    let challenger = teams.next().filter(|&team| beacon.holder != Some(team));
    beacon.contested = teams.next().is_some();
    if beacon.contested {
        beacon.progress.set_rate(0.0, tick);
        return None;
    }

    let level = beacon.progress.at(tick);
    if level == 0.0 && beacon.claimant != challenger {
        beacon.claimant = challenger;
        beacon.progress = Gauge::EMPTY;
    }
    let claimant = beacon.claimant?;
    let pressing = challenger == Some(claimant);
    if pressing && level == 1.0 {
        *beacon = Beacon { holder: Some(claimant), ..Beacon::new(beacon.position) };
        return Some(claimant);
    }
    let rate = 1.0 / moment.content().rules.capture_time;
    beacon.progress.set_rate(if pressing { rate } else { -rate }, tick);
    None
}

pub fn drain_bars(world: &mut World, moment: &Moment<Mechs>) {
    // Waves and practice targets have no bar to lose.
    let teams = if world.stage == Stage::Beacons { TEAMS } else { 1 };
    for (team, bar) in moment.setup().teams().zip(&mut world.bars).take(teams) {
        let lost = world.beacons.values().filter(|beacon| beacon.holder.is_some_and(|holder| holder != team));
        bar.set_rate(-(lost.count() as f32) / moment.content().rules.drain_time, moment.tick());
    }
}
