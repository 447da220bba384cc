//! Whether the mechs can play on the map: stand at its spawn points, climb its ramps and reach its beacons.

use matchlock::Problems;
use matchlock::math::Vec3;

use crate::Content;

/// How far above or below the ground a place may be given, in metres.
const HEIGHT_TOLERANCE: f32 = 0.5;

pub fn check(content: &Content, problems: &mut Problems) {
    check_ramps(content, problems);
    for (team, base) in content.map.bases.iter().enumerate() {
        let (spawns, players) = (base.spawns.len(), content.rules.team_size);
        if spawns < players.into() {
            let cause =
                format_args!("has {spawns} points, but needs one for each of a team's {players} players");
            problems.add(format_args!("map.bases[{team}].spawns"), cause);
        }
    }
    let lessons = [("waypoint", content.tutorial.waypoint), ("target", content.tutorial.target)];
    let lessons = lessons.map(|(key, place)| (format!("tutorial.{key}"), place));
    for (path, place) in spawns(content).chain(destinations(content)).chain(lessons) {
        check_footing(content, &path, place, problems);
    }
    if problems.is_empty() {
        check_routes(content, problems);
    }
}

fn check_ramps(content: &Content, problems: &mut Problems) {
    // A mech's rim meets the floor at the top while its middle is still a radius down the ramp.
    let body = content.largest_body();
    let steepest = body.step_height / body.radius;
    for (index, ramp) in content.map.ramps.iter().enumerate() {
        let slope = ramp.solid().slope();
        if slope > steepest {
            let cause = format_args!(
                "rises {slope:.2} m in a metre, but the widest mech climbs at most {steepest:.2}: make it longer"
            );
            problems.add(format_args!("map.ramps[{index}]"), cause);
        }
    }
}

fn check_footing(content: &Content, path: &str, place: Vec3, problems: &mut Problems) {
    let (body, terrain) = (content.largest_body(), content.terrain());
    let (reach, ground) = (content.map.reach(body), terrain.ground(body, place));
    if place.x.abs() > reach || place.z.abs() > reach {
        problems.add(path, format_args!("is off the map: x and z must be from -{reach} to {reach}"));
    } else if !terrain.fits(body, place) {
        problems.add(path, format_args!("is in or by a block: a mech needs {} m all round", body.radius));
    } else if (place.y - ground).abs() > HEIGHT_TOLERANCE {
        problems.add(path, format_args!("has y = {}, but the ground there is at {ground}", place.y));
    }
}

fn check_routes(content: &Content, problems: &mut Problems) {
    for (destination, (path, _)) in destinations(content).enumerate() {
        let leads_there = |spawn| content.navigation().locate(spawn)?.distance_to(destination);
        if let Some((spawn, _)) = spawns(content).find(|&(_, spawn)| leads_there(spawn).is_none()) {
            let spawn = spawn.trim_start_matches("map.");
            problems
                .add(path, format_args!("cannot be reached from `{spawn}`: add a ramp, or widen the way"));
        }
    }
}

fn spawns(content: &Content) -> impl Iterator<Item = (String, Vec3)> {
    content.map.bases.iter().enumerate().flat_map(|(team, base)| {
        let spawns = base.spawns.iter().enumerate();
        spawns.map(move |(index, &spawn)| (format!("map.bases[{team}].spawns[{index}]"), spawn))
    })
}

fn destinations(content: &Content) -> impl Iterator<Item = (String, Vec3)> {
    let beacons = (0..content.map.beacons.len()).map(|index| format!("map.beacons[{index}].position"));
    let lookouts = (0..).map(|index| format!("map.lookouts[{index}]"));
    beacons.chain(lookouts).zip(content.map.destinations())
}
