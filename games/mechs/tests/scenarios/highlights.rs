use matchlock::math::Vec3;
use matchlock::{Game, Highlight, Highlights, Seat};
use mechs::{Class, Mechs, WeaponKind};

use crate::arena::*;

/// Steps until a tick has highlights, and returns them.
fn next_highlights(arena: &mut Arena) -> Vec<Highlight> {
    let mut found = Vec::new();
    let end = arena.moment().after(20.0);
    while found.is_empty() {
        assert!(arena.moment().tick() < end, "nothing was worth a highlight");
        arena.step();
        for event in arena.take_events() {
            let mut add = |highlight| found.push(highlight);
            Mechs::highlights(&event, &arena.world, &mut Highlights::new(arena.moment(), &mut add));
        }
    }
    found
}

fn shoot_down(arena: &mut Arena, victim: Seat, weapon: WeaponKind) -> Vec<Highlight> {
    arena.place(victim, north(50.0));
    arena.mech_mut(victim).health = 1;
    arena.aim_at(HERO, victim, &[weapon]);
    let highlights = next_highlights(arena);
    arena.aim(HERO, north(50.0), &[]);
    highlights
}

fn names(highlights: &[Highlight]) -> Vec<&str> {
    highlights.iter().map(|highlight| &*highlight.name).collect()
}

#[test]
fn a_kill_names_both_pilots_and_the_place_of_the_victim() {
    let mut arena = Arena::new().duel(WeaponKind::Beam, 50.0);
    let place = arena.mech(FOE).middle(&RANGE);
    let kill = Highlight::new("kill").by(HERO).against(FOE).at(place);
    assert_eq!(shoot_down(&mut arena, FOE, WeaponKind::Beam), [kill]);
}

#[test]
fn a_second_kill_within_ten_seconds_is_a_multi_kill() {
    for (pause, expected) in [(9.0, &["kill", "multi_kill"][..]), (11.0, &["kill"])] {
        let mut arena = Arena::new().duel(WeaponKind::Beam, 50.0);
        shoot_down(&mut arena, FOE, WeaponKind::Beam);
        arena.run(pause);
        let second = shoot_down(&mut arena, SECOND_FOE, WeaponKind::Beam);
        assert_eq!(names(&second), expected);
        assert!(second.iter().all(|highlight| highlight.seat == Some(HERO)));
    }
}

#[test]
fn one_blast_that_kills_two_is_one_multi_kill() {
    let mut arena = Arena::new().with_mech(HERO, Class::Light, Vec3::ZERO);
    arena.place(SECOND_FOE, north(50.0) + east(4.0));
    arena.mech_mut(SECOND_FOE).health = 1;
    assert_eq!(names(&shoot_down(&mut arena, FOE, WeaponKind::Rockets)), ["kill", "kill", "multi_kill"]);
}

#[test]
fn a_capture_names_the_beacons_place_and_a_pilot_who_took_it() {
    let mut arena = Arena::new();
    arena.place(FRIEND, FIELD + east(5.0));
    assert_eq!(next_highlights(&mut arena), [Highlight::new("capture").by(FRIEND).at(FIELD)]);
}
