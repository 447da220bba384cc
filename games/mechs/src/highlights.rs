//! What a replay's timeline shows.

use matchlock::{Highlight, Highlights, Moment, Replicate, Seat, Tick};

use crate::{Event, Mechs, World};

/// A kill within this many seconds of the same pilot's last is a multi-kill.
const MULTI_KILL_SECONDS: f32 = 10.0;

/// A pilot's newest kill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct LastKill {
    /// Tells apart the kills of one blast, so that they make one multi-kill.
    pub victim: Seat,
    /// Whether it came soon after another.
    pub chained: bool,
    /// The last tick on which the next one would.
    pub chains_until: Tick,
}

impl LastKill {
    pub(crate) fn after(earlier: Option<Self>, victim: Seat, moment: &Moment<Mechs>) -> Self {
        let chained = earlier.is_some_and(|earlier| moment.tick() <= earlier.chains_until);
        Self { victim, chained, chains_until: moment.after(MULTI_KILL_SECONDS) }
    }
}

pub fn name(event: &Event, world: &World, highlights: &mut Highlights<Mechs>) {
    match *event {
        Event::Kill { attacker, victim, at, .. } => {
            highlights.add(Highlight::new("kill").by(attacker).against(victim).at(at));
            let last = world.pilot(attacker).and_then(|pilot| pilot.last_kill);
            if last.is_some_and(|last| last.chained && last.victim == victim) {
                highlights.add(Highlight::new("multi_kill").by(attacker).at(at));
            }
        }
        Event::Capture { beacon, team } => {
            let Some(beacon) = world.beacons.get(beacon) else { return };
            let (rules, members) = (&highlights.content().rules, highlights.setup().members(team));
            let mut present =
                world.mechs.values().filter(|mech| rules.in_zone(beacon.position, mech.position));
            let taker = present.find(|mech| members.contains(mech.seat));
            let capture = Highlight::new("capture").at(beacon.position);
            highlights.add(match taker {
                Some(mech) => capture.by(mech.seat),
                None => capture,
            });
        }
        _ => {}
    }
}
