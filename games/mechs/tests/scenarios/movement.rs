use std::f32::consts::{FRAC_PI_2, PI};

use matchlock::math::{Vec3, vec3};
use mechs::{Class, Input};

use crate::arena::*;

fn hero(class: Class, position: Vec3) -> Arena {
    Arena::new().with_mech(HERO, class, position)
}

#[test]
fn each_class_gathers_speed_up_to_its_own_and_stops_when_let_go() {
    for class in [Class::Light, Class::Medium, Class::Heavy] {
        let (mut arena, speed) = (hero(class, Vec3::ZERO), RANGE.mechs[class].speed);
        arena.walk(HERO, 1.0, 0.0);
        arena.step();
        assert!(arena.mech(HERO).velocity.length() < speed / 2.0);

        arena.run(1.0);
        let from = arena.mech(HERO).position;
        arena.run(1.0);
        assert_near((arena.mech(HERO).position - from).distance(north(speed)), 0.0, 0.25);

        arena.walk(HERO, 0.0, 0.0);
        arena.run(1.0);
        assert_eq!(arena.mech(HERO).velocity, Vec3::ZERO);
    }
}

#[test]
fn a_diagonal_is_no_faster() {
    let mut arena = hero(Class::Medium, Vec3::ZERO);
    arena.walk(HERO, 1.0, 1.0);
    arena.run(2.0);
    assert_near(arena.mech(HERO).velocity.length(), RANGE.mechs.medium.speed, 0.2);
}

#[test]
fn strafing_right_turns_the_legs_and_leaves_the_turret() {
    let mut arena = hero(Class::Medium, Vec3::ZERO);
    arena.walk(HERO, 0.0, 1.0);
    arena.run(2.0);
    let mech = arena.mech(HERO);
    assert!(mech.position.x > 10.0 && mech.position.z == 0.0);
    assert_near(mech.leg_yaw.abs(), FRAC_PI_2, 0.03);
    assert_eq!(mech.turret_yaw, 0.0);
}

#[test]
fn a_mech_backs_away_without_turning_its_legs_round() {
    let mut arena = hero(Class::Medium, Vec3::ZERO);
    arena.walk(HERO, -1.0, 0.0);
    arena.run(2.0);
    assert!(arena.mech(HERO).position.z > 10.0);
    assert_eq!(arena.mech(HERO).leg_yaw, 0.0);
}

#[test]
fn the_turret_follows_the_aim_at_its_own_rate_and_leaves_the_legs() {
    let mut arena = hero(Class::Heavy, Vec3::ZERO);
    arena.set_input(HERO, Input { yaw: FRAC_PI_2, ..Input::default() });
    let seconds = arena.run_until(2.0, |arena| arena.mech(HERO).turret_yaw > FRAC_PI_2 - 0.01);
    assert_near(seconds, 90.0 / RANGE.mechs.heavy.turret_turn_rate, 0.04);
    assert_eq!(arena.mech(HERO).leg_yaw, 0.0);
}

#[test]
fn the_turret_stops_at_the_pitch_limit() {
    let mut arena = Arena::new();
    arena.set_input(HERO, Input { pitch: 0.9 * PI, ..Input::default() });
    arena.run(2.0);
    assert_near(arena.mech(HERO).turret_pitch.to_degrees(), RANGE.rules.pitch_limit, 0.1);
}

#[test]
fn a_wall_stops_a_mech_and_it_slides_along() {
    let mut arena = hero(Class::Medium, WALL - north(10.0));
    let touching = WALL.z + 1.0 + RANGE.mechs.medium.radius;
    arena.walk(HERO, 1.0, 0.0);
    arena.run(3.0);
    assert_near(arena.mech(HERO).position.z, touching, 0.05);
    assert_near(arena.mech(HERO).velocity.length(), 0.0, 0.3);

    arena.walk(HERO, 1.0, 1.0);
    arena.run(2.0);
    assert_near(arena.mech(HERO).position.z, touching, 0.05);
    assert!(arena.mech(HERO).position.x > WALL.x + 8.0);
}

#[test]
fn a_mech_cannot_leave_the_map() {
    let mut arena = hero(Class::Light, east(190.0));
    arena.walk(HERO, 0.0, 1.0);
    arena.run(3.0);
    assert_near(arena.mech(HERO).position.x, 200.0 - RANGE.mechs.light.radius, 0.02);
}

#[test]
fn every_class_walks_up_a_ramp_and_down_again_with_its_feet_on_it() {
    for class in [Class::Light, Class::Medium, Class::Heavy] {
        let mut arena = hero(class, vec3(150.0, 0.0, 70.0));
        for (forward, end_z, end_y) in [(1.0, 0.0, 8.0), (-1.0, 70.0, 0.0)] {
            arena.walk(HERO, forward, 0.0);
            arena.run_until(15.0, |arena| {
                assert!(!arena.mech(HERO).airborne);
                (arena.mech(HERO).position.z - end_z).abs() < 1.0
            });
            assert_eq!(arena.mech(HERO).position.y, end_y);
        }
    }
}

#[test]
fn a_mech_that_walks_off_an_edge_falls_and_cannot_climb_back() {
    let mut arena = hero(Class::Medium, DECK);
    arena.walk(HERO, 1.0, 0.0);
    arena.run_until(4.0, |arena| arena.mech(HERO).airborne);
    let height = arena.mech(HERO).position.y;
    let seconds = arena.run_until(2.0, |arena| !arena.mech(HERO).airborne);
    assert_near(seconds, (2.0 * height / RANGE.rules.gravity).sqrt(), 0.08);

    arena.walk(HERO, -1.0, 0.0);
    arena.run(5.0);
    assert_eq!(arena.mech(HERO).position.y, 0.0);
    assert!(arena.mech(HERO).position.z < -15.0);
}

#[test]
fn a_kerb_is_stepped_over() {
    let mut arena = hero(Class::Medium, vec3(70.0, 0.0, -80.0));
    arena.walk(HERO, 1.0, 0.0);
    arena.run_until(3.0, |arena| arena.mech(HERO).position.z < -100.0);
    assert_eq!(arena.mech(HERO).position.y, 1.0);
}

#[test]
fn only_a_light_mech_passes_under_a_low_beam() {
    for (class, passes) in [(Class::Light, true), (Class::Heavy, false)] {
        let mut arena = hero(class, vec3(110.0, 0.0, -85.0));
        arena.walk(HERO, 1.0, 0.0);
        arena.run(5.0);
        assert_eq!(arena.mech(HERO).position.z < -100.0, passes);
    }
}
