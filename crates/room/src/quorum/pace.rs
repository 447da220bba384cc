//! Bounds how far one unit moves. It earns distance at its speed, and each pose spends some.

use matchlock_core::Tick;
use matchlock_wire::Word;

/// For rounding.
const TOLERANCE: f32 = 1.02;

/// In seconds at full speed: what a unit may save up, and what it may earn while its poses are held up.
const SAVINGS: f32 = 0.25;
const ARREARS: f32 = 3.0;

/// Likewise: what it may earn while inputs come with no pose that counts. A new unit's first is a round trip ahead.
const LEAD: f32 = 1.0;

/// In seconds: a client hears that it is slowed a round trip late, so what it has saved keeps its worth for this long.
const GRACE: f32 = 0.5;

/// In seconds: how long a client has to heed a refusal; how long an absence of poses is a stall; and how long after a
/// stall a refusal is the link's fault.
const HEEDING: f32 = 1.0;
const STALL: f32 = 0.2;
const EXCUSE: f32 = 2.0;

/// A client can stall on purpose, so one in this many excused refusals is blamed all the same.
const EXCUSES: u32 = 8;

#[derive(Clone)]
pub struct Pace {
    /// Set when the client must be told to go on from the room's pose.
    pub is_overruled: bool,
    rate: f32,
    /// The newest report: its tick, its optional pose, and whether this tick is the first to have it.
    meant: Tick,
    words: Vec<Word>,
    is_fresh: bool,
    /// In metres.
    budget: f32,
    speed: (f32, Tick),
    quiet_until: Tick,
    excused_until: Tick,
    excuses: u32,
    /// Whether every pose since the last refusal has been refused too. That is one offence, however long the client
    /// takes to hear of it.
    is_adrift: bool,
}

impl Pace {
    pub fn new(tick_rate: u32) -> Self {
        let (is_overruled, meant, words, is_fresh, budget, speed, quiet_until, excused_until) =
            Default::default();
        Self {
            is_overruled,
            rate: tick_rate as f32,
            meant,
            words,
            is_fresh,
            budget,
            speed,
            quiet_until,
            excused_until,
            excuses: 0,
            is_adrift: false,
        }
    }

    /// Takes the newest report whose tick has come, once a tick.
    pub fn report(&mut self, now: Tick, newest: Option<(Tick, &[Word])>) {
        let fresh = newest.filter(|&(meant, _)| meant > self.meant);
        self.is_fresh = fresh.is_some();
        if let Some((meant, words)) = fresh {
            self.meant = meant;
            words.clone_into(&mut self.words);
        }
        if now > self.after(self.meant, STALL) {
            self.excuse(now);
        }
    }

    /// Notes that the client cannot know where the room has its unit.
    pub fn excuse(&mut self, now: Tick) {
        self.excused_until = self.after(now, EXCUSE);
    }

    pub fn pose(&self) -> Option<&[Word]> {
        self.words.split_first().filter(|&(&tag, _)| self.is_fresh && tag != 0).map(|(_, pose)| pose)
    }

    /// `blame` is told the excess, in metres, of a refusal that the link does not explain.
    pub fn allows(&mut self, now: Tick, speed: f32, distance: Option<f32>, blame: impl FnOnce(f32)) -> bool {
        if speed >= self.speed.0 || now >= self.speed.1 {
            self.speed = (speed, self.after(now, GRACE));
        }
        let peak = self.speed.0;
        self.budget = (self.budget + speed * TOLERANCE / self.rate).min(peak * ARREARS);
        let spent = distance.filter(|&distance| distance <= self.budget);
        if let Some(distance) = distance.filter(|_| spent.is_none() && now >= self.quiet_until) {
            (self.is_overruled, self.quiet_until) = (true, self.after(now, HEEDING));
            if !std::mem::replace(&mut self.is_adrift, true) {
                self.excuses += u32::from(now < self.excused_until);
                if now >= self.excused_until || self.excuses.is_multiple_of(EXCUSES) {
                    blame(distance - self.budget);
                }
            }
        }
        self.is_adrift &= spent.is_none();
        // What was earned since the tick of a late pose belongs to those behind it.
        let (kept, owed) =
            (if spent.is_some() { SAVINGS } else { LEAD }, now.since(self.meant) as f32 / self.rate);
        self.budget = (self.budget - spent.unwrap_or(0.0)).min(peak * (kept + owed));
        spent.is_some()
    }

    fn after(&self, tick: Tick, seconds: f32) -> Tick {
        tick + (seconds * self.rate) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a unit of 10 m/s may jump so far, after three seconds of inputs with no pose or of silence.
    fn may_jump(metres: f32, is_silent: bool) -> bool {
        let mut pace = Pace::new(30);
        for tick in (1..=90).map(Tick) {
            pace.report(tick, (!is_silent).then_some((tick, &[0][..])));
            pace.allows(tick, 10.0, None, |_| ());
        }
        pace.report(Tick(91), Some((Tick(91), &[1])));
        pace.allows(Tick(91), 10.0, Some(metres), |_| ())
    }

    #[test]
    fn a_client_that_is_slow_to_hear_of_a_refusal_is_blamed_once() {
        let (mut pace, mut blamed) = (Pace::new(30), 0);
        for tick in (1..=300).map(Tick) {
            pace.report(tick, Some((tick, &[1])));
            pace.allows(tick, 10.0, Some(50.0), |_| blamed += 1);
        }
        assert_eq!(blamed, 1);
    }

    #[test]
    fn a_stall_is_made_up_for_and_withheld_poses_earn_only_a_second() {
        assert!(may_jump(29.0, true) && !may_jump(31.0, true));
        assert!(may_jump(10.0, false) && !may_jump(11.0, false));
    }
}
