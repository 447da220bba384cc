use matchlock::Team;
use matchlock::math::Vec3;
use mechs::Event;

use crate::arena::*;
use crate::files::Files;

fn progress(arena: &Arena) -> f32 {
    arena.beacon(FIELD).progress.at(arena.moment().tick())
}

fn wait_for_capture(arena: &mut Arena, team: Team) -> f32 {
    arena.run_until(60.0, |arena| arena.beacon(FIELD).holder == Some(team))
}

fn half_taken_by_hero() -> Arena {
    let mut arena = Arena::new();
    arena.place(HERO, FIELD);
    arena.run(RANGE.rules.capture_time / 2.0);
    arena
}

#[test]
fn standing_in_the_zone_takes_a_beacon_and_credits_all_who_are_there() {
    let mut arena = Arena::new();
    arena.place(HERO, FIELD);
    arena.place(FRIEND, FIELD + east(RANGE.rules.beacon_radius - 1.0));
    assert_near(wait_for_capture(&mut arena, OURS), RANGE.rules.capture_time, 0.07);

    arena.run(20.0);
    assert!(matches!(arena.take_events()[..], [Event::Capture { team: OURS, .. }]));
    assert_eq!([HERO, FRIEND, FOE].map(|seat| arena.pilot(seat).captures), [1, 1, 0]);
}

#[test]
fn a_mech_outside_the_zone_or_on_the_floor_below_takes_nothing() {
    let mut arena = Arena::new();
    arena.place(HERO, FIELD + east(RANGE.rules.beacon_radius + 1.0));
    arena.place(FRIEND, DECK.with_y(0.0) + north(19.0));
    arena.run(20.0);
    assert!(arena.world.beacons.values().all(|beacon| beacon.holder.is_none()));
}

#[test]
fn an_enemy_in_the_zone_halts_the_capture_until_it_leaves() {
    let mut arena = half_taken_by_hero();
    arena.place(FOE, FIELD + east(10.0));
    arena.run(20.0);
    assert!(arena.beacon(FIELD).contested);
    assert_near(progress(&arena), 0.5, 0.01);

    arena.place(FOE, Vec3::ZERO);
    assert_near(wait_for_capture(&mut arena, OURS), RANGE.rules.capture_time / 2.0, 0.07);
}

#[test]
fn an_abandoned_capture_runs_down() {
    let mut arena = half_taken_by_hero();
    arena.place(HERO, Vec3::ZERO);
    let seconds = arena.run_until(60.0, |arena| arena.beacon(FIELD).claimant.is_none());
    assert_near(seconds, RANGE.rules.capture_time / 2.0, 0.07);
    assert_eq!(progress(&arena), 0.0);
}

#[test]
fn the_other_team_must_first_undo_a_capture_that_was_begun() {
    let mut arena = half_taken_by_hero();
    arena.place(HERO, Vec3::ZERO);
    arena.place(FOE, FIELD);
    assert_near(wait_for_capture(&mut arena, THEIRS), 1.5 * RANGE.rules.capture_time, 0.1);
}

#[test]
fn a_beacon_stays_held_when_left_until_the_enemy_takes_it() {
    let mut arena = half_taken_by_hero();
    wait_for_capture(&mut arena, OURS);
    arena.place(HERO, Vec3::ZERO);
    arena.run(20.0);
    assert_eq!(arena.beacon(FIELD).holder, Some(OURS));

    arena.place(FOE, FIELD);
    assert_near(wait_for_capture(&mut arena, THEIRS), RANGE.rules.capture_time, 0.07);
}

#[test]
fn two_beacons_drain_the_other_bar_in_half_the_time_and_that_wins() {
    let mut arena = Arena::new();
    arena.place(HERO, FIELD);
    arena.place(FRIEND, DECK);
    wait_for_capture(&mut arena, OURS);
    let bars = arena.world.bars;

    let seconds = arena.run_until(600.0, |arena| arena.outcome().is_some());
    assert_near(seconds, RANGE.rules.drain_time / 2.0, 0.07);
    assert_eq!(arena.outcome().unwrap().winner, Some(OURS));
    assert_eq!(arena.world.bars, bars, "a steady drain changes no field, so it sends nothing");
    assert_eq!(bars[0].at(arena.moment().tick()), 1.0);
}

#[test]
fn at_the_time_limit_the_fuller_bar_wins_and_equal_bars_draw() {
    let content = Files::range().set("time_limit", "30").load().unwrap();
    for (place, winner) in [(FIELD, Some(THEIRS)), (Vec3::ZERO, None)] {
        let mut arena = Arena::with(content.clone(), 1);
        arena.place(FOE, place);
        assert_near(arena.run_until(60.0, |arena| arena.outcome().is_some()), 30.0, 0.01);
        assert_eq!(arena.outcome().unwrap().winner, winner);
    }
}
