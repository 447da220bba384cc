//! Where a bot goes.
//!
//! Each destination costs its walk in metres, and every other reason is a number of metres added to that.

use super::Bot;
use crate::Beacon;

/// A beacon that the team holds and that nobody is taking, in sides of the map. That is for an unharmed bot.
const SAFE: f32 = 1.5;

/// Below this share of its health a bot would rather guard a safe beacon than attack another.
const WARY: f32 = 0.6;

/// A beacon that the enemy is taking from the team.
const THREATENED: f32 = -30.0;

/// A lookout, while the team holds most beacons. Otherwise there is no time for one.
const LOOKOUT: f32 = 90.0;

/// Each team-mate who is already going there.
const CROWDED: f32 = 75.0;

/// The present goal, so that a bot does not dither between two.
const COMMITTED: f32 = -50.0;

/// The most that a whim adds, so that no two matches go alike.
const WHIM: f32 = 110.0;
const WHIM_SECONDS: f32 = 30.0;

pub fn pick_goal(bot: &Bot, present: Option<u8>) -> Option<u8> {
    if let Some(wave) = bot.world.stage.wave(bot.content) {
        return bot.content.map.beacon_named(&wave.beacon).map(|beacon| beacon as u8);
    }
    let Some(spot) = bot.spot else { return present };
    let team = bot.moment.team(bot.mech.seat);
    let beacons = &bot.world.beacons;
    let leading = 2 * beacons.values().filter(|beacon| beacon.holder == Some(team)).count() > beacons.len();
    let vigour = (bot.mech.health_share(bot.content) - WARY) / (1.0 - WARY);
    let reluctance = |beacon: &Beacon| match beacon.holder == Some(team) {
        true if beacon.contested || beacon.claimant.is_some() => THREATENED,
        true => SAFE * bot.content.map.size * vigour,
        false => 0.0,
    };
    let lookouts = bot.content.map.lookouts.iter().filter(|_| leading).map(|_| LOOKOUT);

    let mut whim = bot.whim("goal", WHIM_SECONDS);
    let mates = || {
        let others = bot.world.mechs.values().filter(|other| other.seat != bot.mech.seat);
        others.filter(|other| bot.moment.team(other.seat) == team)
    };
    let costs = (0..=u8::MAX).zip(beacons.values().map(reluctance).chain(lookouts)).filter_map(
        |(goal, reluctance)| {
            let crowd = mates().filter(|mate| mate.mind.goal == Some(goal)).count() as f32;
            let commitment = if present == Some(goal) { COMMITTED } else { 0.0 };
            let reasons = reluctance + CROWDED * crowd + commitment + whim.between(0.0..WHIM);
            Some((goal, spot.distance_to(goal.into())? + reasons))
        },
    );
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(goal, _)| goal)
}
