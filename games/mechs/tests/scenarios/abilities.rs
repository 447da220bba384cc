//! The shipped abilities, tick by tick.

use std::collections::BTreeSet;

use matchlock::math::Vec3;
use mechs::WeaponKind::{Beam, Missiles};
use mechs::{Class, Event, Input, Stat};

use crate::arena::*;

/// The hero, in a class that has an ability, and far from everybody.
struct Trial {
    arena: Arena,
    slot: usize,
}

/// What lasted for how many ticks.
type Timeline = Vec<(String, u32)>;

impl Trial {
    fn of(name: &str) -> Self {
        let slot = |class: Class| RANGE.mechs[class].abilities.iter().position(|found| found == name);
        let mut classes = [Class::Light, Class::Medium, Class::Heavy].into_iter();
        let (class, slot) = classes.find_map(|class| Some((class, slot(class)?))).unwrap();
        Self { arena: Arena::new().with_mech(HERO, class, Vec3::ZERO), slot }
    }

    /// Runs some ticks, with the button down on those that are listed, counted from 0.
    fn play(&mut self, ticks: u32, presses: &[u32]) -> Timeline {
        let mut timeline = Timeline::new();
        for tick in 0..ticks {
            if presses.contains(&tick) {
                self.arena.tap(HERO, self.slot);
            } else {
                self.arena.step();
            }
            let now = self.describe();
            match timeline.last_mut() {
                Some((before, count)) if *before == now => *count += 1,
                _ => timeline.push((now, 1)),
            }
        }
        timeline
    }

    /// The state, and everything that is out of the ordinary.
    fn describe(&mut self) -> String {
        let cues = self.arena.take_events().into_iter().filter_map(|event| match event {
            Event::Cue { seat: HERO, cue, .. } => RANGE.abilities.describe(cue),
            _ => None,
        });
        let mech = self.arena.mech(HERO);
        let mut machine = mech.abilities[self.slot];
        let mut words = vec![machine.state(&RANGE.abilities).to_owned()];
        words.extend((machine.charges() > 0).then(|| machine.charges().to_string()));
        words.extend(mech.airborne.then(|| "airborne".into()));
        words.extend(mech.modifiers(&RANGE).is_hidden().then(|| "hidden".into()));
        words.extend((machine.absorb(&RANGE.abilities, 1.0) < 1.0).then(|| "shielded".into()));
        for stat in [Stat::Speed, Stat::DamageTaken] {
            let factor = mech.stat(stat, 1.0, &RANGE);
            words.extend((factor != 1.0).then(|| format!("{stat:?}×{factor}")));
        }
        words.extend(cues.map(|(kind, name)| format!("{kind}:{name}")));
        words.join(" ")
    }

    fn interrupt(&mut self) {
        self.arena.mech_mut(HERO).abilities[self.slot].interrupt();
    }

    #[track_caller]
    fn expect(&mut self, presses: &[u32], expected: &[(&str, u32)]) {
        let timeline = self.play(expected.iter().map(|(_, ticks)| ticks).sum(), presses);
        assert_eq!(
            timeline.iter().map(|(text, ticks)| (text.as_str(), *ticks)).collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn jammer_hides_for_its_time_and_ignores_presses_until_it_has_cooled() {
    let timeline = [
        ("ready", 2),
        ("jamming hidden sound:static", 1),
        ("jamming hidden", 149),
        ("cooldown", 360),
        ("ready", 5),
    ];
    Trial::of("jammer").expect(&[2, 50, 300], &timeline);
}

#[test]
fn jammer_breaks_a_lock_at_once_and_prevents_another() {
    let mut arena = Arena::new().duel(Missiles, 100.0);
    arena.world.mechs.retain(|_, mech| [HERO, FOE].contains(&mech.seat));
    arena.aim_at(HERO, FOE, &[]);
    arena.run(2.0);
    assert!(arena.mech(HERO).lock.is_some_and(|lock| lock.holds(arena.moment().tick())));
    arena.tap(FOE, 1);
    assert_near(arena.run_until(6.0, |arena| arena.mech(HERO).lock.is_some()), 5.0, 0.01);
}

#[test]
fn leap_is_hidden_in_the_air_and_for_a_time_after_its_slam() {
    Trial::of("leap").expect(
        &[0, 20],
        &[
            ("flying airborne hidden sound:thrusters", 1),
            ("flying airborne hidden", 53),
            ("flying hidden", 1),
            ("landed hidden effect:shockwave sound:slam shake:", 1),
            ("landed hidden", 44),
            ("cooldown", 420),
            ("ready", 1),
        ],
    );
}

#[test]
fn no_leap_dash_or_anchor_begins_in_the_air() {
    for (name, waiting) in
        [("leap", "ready airborne"), ("dash", "ready 3 airborne"), ("recall", "ready airborne")]
    {
        let mut trial = Trial::of(name);
        trial.arena.place(HERO, Vec3::Y * 30.0);
        trial.expect(&[2], &[(waiting, 10)]);
    }
}

#[test]
fn slam_hurts_interrupts_and_slows_only_the_enemies_near_it() {
    let mut arena =
        Arena::new().with_mech(HERO, Class::Medium, Vec3::ZERO).with_mech(FOE, Class::Heavy, north(15.0));
    arena.place(FRIEND, east(10.0));
    arena.place(SECOND_FOE, east(30.0));
    arena.tap(FOE, 0);
    arena.tap(HERO, 0);
    arena.run_until(3.0, |arena| arena.state(HERO, 0) == "landed");
    assert_eq!([FOE, FRIEND, SECOND_FOE].map(|seat| arena.damage_to(seat)), [120, 0, 0]);
    assert_eq!((arena.state(FOE, 0), arena.mech(FOE).speed(&RANGE)), ("cooldown", 3.75));
    assert_near(arena.run_until(2.0, |arena| arena.mech(FOE).speed(&RANGE) == 7.5), 1.5, 0.01);
}

#[test]
fn a_ceiling_stops_a_leap() {
    let mut arena = Arena::new().with_mech(HERO, Class::Light, Vec3::new(110.0, 0.0, -100.0));
    arena.mech_mut(HERO).abilities = RANGE.machines(Class::Medium, arena.moment().tick());
    arena.tap(HERO, 0);
    arena.run_until(1.0, |arena| {
        assert!(arena.mech(HERO).position.y <= 0.5);
        arena.state(HERO, 0) == "landed"
    });
}

const ANCHORED: &str = "anchored Speed×1.3 DamageTaken×0.75";
const ANCHORING: &str = "anchored Speed×1.3 DamageTaken×0.75 sound:power";

#[test]
fn recall_teleports_back_on_a_second_press_even_on_its_last_tick() {
    for press in [60, 180] {
        let mut trial = Trial::of("recall");
        trial.arena.walk(HERO, 1.0, 0.0);
        trial.expect(&[0], &[(ANCHORING, 1), (ANCHORED, press - 1)]);
        assert_near(trial.arena.mech(HERO).velocity.length(), 13.0 * 1.3, 0.1);
        trial.arena.walk(HERO, 0.0, 0.0);
        let returning = "cooldown effect:blink effect:blink sound:warp";
        trial.expect(&[0], &[(returning, 1), ("cooldown", 449), ("ready", 1)]);
        assert_eq!((trial.arena.mech(HERO).position, trial.arena.mech(HERO).teleports), (Vec3::ZERO, 1));
    }
}

#[test]
fn recall_that_runs_out_leaves_the_mech_where_it_is() {
    let mut trial = Trial::of("recall");
    trial.arena.walk(HERO, 1.0, 0.0);
    trial.expect(&[0, 182], &[(ANCHORING, 1), (ANCHORED, 179), ("cooldown", 450), ("ready", 1)]);
    assert_eq!(trial.arena.mech(HERO).teleports, 0);
}

#[test]
fn dash_has_three_charges_that_come_back_one_at_a_time_and_not_during_a_dash() {
    Trial::of("dash").expect(
        &[1, 10, 23, 45, 70],
        &[
            ("ready 3", 1),
            ("dashing 2 sound:thrusters", 1),
            ("dashing 2", 20),
            ("ready 2", 1),
            ("dashing 1 sound:thrusters", 1),
            ("dashing 1", 20),
            ("ready 1", 1),
            ("dashing sound:thrusters", 1),
            ("dashing", 20),
            ("ready", 148),
            ("ready 1", 150),
            ("ready 2", 150),
            ("ready 3", 200),
        ],
    );
}

#[test]
fn dash_goes_the_way_of_the_walk_or_else_of_the_aim() {
    for (strafe, way) in [(1.0, east(1.0)), (0.0, north(1.0))] {
        let mut trial = Trial::of("dash");
        trial.arena.walk(HERO, 0.0, strafe);
        trial.play(1, &[0]);
        assert_near(trial.arena.mech(HERO).velocity.dot(way), 17.0, 0.2);
    }
}

const SHIELDING: (&str, u32) = ("shield shielded sound:power", 1);
const REPAIRING: (&str, u32) = ("repair Speed×0.6 sound:chime", 1);

#[test]
fn bulwark_lasts_one_timer_however_often_it_switches() {
    let [shield, repair] = ["shield shielded", "repair Speed×0.6"];
    let end = [("cooldown", 540), ("ready", 1)];
    for (presses, stances, healed) in [
        (&[0][..], &[SHIELDING, (shield, 239)][..], 0),
        (&[0, 100], &[SHIELDING, (shield, 99), REPAIRING, (repair, 139)], 360),
        (&[0, 10, 50, 240], &[SHIELDING, (shield, 9), REPAIRING, (repair, 39), SHIELDING, (shield, 189)], 80),
    ] {
        let mut trial = Trial::of("bulwark");
        trial.arena.mech_mut(HERO).health = 1000;
        trial.expect(presses, &[stances, &end].concat());
        assert_eq!(trial.arena.mech(HERO).health, 1000 + healed);
    }
}

#[test]
fn bulwark_and_recall_take_their_share_of_a_hit() {
    for (class, slot, damage) in [(Class::Heavy, 0, 12), (Class::Light, 1, 23)] {
        let mut arena = Arena::new().duel(Beam, 80.0).with_mech(FOE, class, north(80.0));
        arena.tap(FOE, slot);
        arena.fire_once_at_foe(Beam);
        assert_eq!(arena.damage_to(FOE), damage);
    }
}

#[test]
fn an_interruption_sends_each_stance_to_its_cooldown() {
    for (name, presses, ticks, state, cooldown) in [
        ("jammer", &[0][..], 9, "jamming", 360),
        ("leap", &[0], 60, "landed", 420),
        ("recall", &[0], 9, "anchored", 450),
        ("bulwark", &[0], 9, "shield", 540),
        ("bulwark", &[0, 4], 9, "repair", 540),
    ] {
        let mut trial = Trial::of(name);
        trial.play(ticks, presses);
        assert_eq!(trial.arena.state(HERO, trial.slot), state);
        trial.interrupt();
        trial.expect(&[], &[("cooldown", cooldown), ("ready", 1)]);
    }
}

#[test]
fn death_stops_a_leap_before_its_slam_and_the_next_mech_starts_afresh() {
    let mut arena = Arena::new().duel(Beam, 10.0);
    arena.tap(HERO, 0);
    arena.tap(HERO, 1);
    arena.destroy(HERO);
    arena.set_input(HERO, Input { deploy: Some(1), ..Input::default() });
    arena.run_until(7.0, |arena| arena.world.mech_of(HERO).is_some());
    assert_eq!(arena.mech(HERO).abilities, RANGE.machines(Class::Light, arena.moment().tick()));
    assert_eq!(arena.damage_to(FOE), 0);
}

#[test]
fn bots_use_every_ability_and_both_of_its_presses() {
    let mut seen = BTreeSet::new();
    let mut arena = Arena::with(SHIPPED.clone(), 1).with_bots();
    while arena.outcome().is_none() {
        arena.step();
        for mech in arena.world.mechs.values() {
            seen.extend(mech.abilities.iter().map(|machine| machine.state(&SHIPPED.abilities)));
            seen.extend((mech.teleports > 0).then_some("returning"));
        }
    }
    for state in ["jamming", "landed", "anchored", "returning", "dashing", "shield", "repair"] {
        assert!(seen.contains(state), "no bot was {state}");
    }
}
