use matchlock::Game;
use matchlock::math::{Vec3, Vec3Swizzles};
use mechs::WeaponKind::{Beam, Missiles};
use mechs::content::Task;
use mechs::{Input, Mechs};

use crate::arena::*;

fn task(arena: &Arena) -> Option<Task> {
    arena.world.stage.task(&arena.content)
}

fn head_for(arena: &mut Arena, place: Vec3) {
    let way = (place - arena.mech(HERO).position).xz().clamp_length_max(1.0);
    arena.set_input(HERO, Input::default().walking(way));
}

/// Does what the present lesson asks, with nothing but the controls and a turret that snaps.
fn obey(arena: &mut Arena) {
    let tutorial = &SHIPPED.tutorial;
    match task(arena) {
        Some(Task::Walk) => head_for(arena, tutorial.waypoint),
        Some(Task::Aim) => arena.aim_at(HERO, FOE, &[]),
        Some(Task::Fire) => arena.aim_at(HERO, FOE, &[Beam]),
        Some(Task::Reload) => arena.set_input(HERO, Input { reload: true, ..Input::default() }),
        Some(Task::Missiles) => arena.aim_at(HERO, FOE, &[Missiles]),
        Some(Task::Capture) => head_for(arena, tutorial.target),
        None => {}
    }
    arena.step();
}

fn at_lesson(lesson: Option<Task>) -> Arena {
    let mut arena = Arena::in_mode("tutorial", SHIPPED.clone(), 1);
    while task(&arena) != lesson {
        assert!(arena.moment().tick().0 < 60 * 30, "stuck at {:?}", task(&arena));
        obey(&mut arena);
    }
    arena
}

#[test]
fn only_the_tutorial_is_local() {
    let local = Mechs::modes(&SHIPPED).into_iter().filter(|mode| mode.is_local);
    assert_eq!(local.map(|mode| (mode.name, mode.teams)).collect::<Vec<_>>(), [("tutorial".into(), vec![1])]);
}

#[test]
fn a_player_who_obeys_wins_within_a_minute() {
    let mut arena = at_lesson(None);
    assert_eq!(arena.outcome(), None);
    arena.run(3.0);
    assert_eq!(arena.outcome().unwrap().winner, Some(OURS));
    assert_eq!((arena.pilot(HERO).captures, arena.world.wrecks.len()), (1, 1));
}

#[test]
fn each_lesson_waits_for_the_player_and_no_bot_does_it_or_fires() {
    for lesson in &SHIPPED.tutorial.lessons {
        let mut arena = at_lesson(Some(lesson.task)).with_bots();
        arena.run(20.0);
        assert_eq!((task(&arena), arena.damage_to(HERO)), (Some(lesson.task), 0));
    }
}

#[test]
fn the_fire_lesson_takes_five_hits() {
    let arena = at_lesson(Some(Task::Reload));
    assert_eq!(arena.mech(HERO).mounts[0].ammo, SHIPPED.weapons[Beam].magazine - 5);
}

#[test]
fn only_a_missile_ends_its_lesson_and_a_destroyed_target_comes_back() {
    let mut arena = at_lesson(Some(Task::Missiles));
    arena.mech_mut(FOE).health = 1;
    arena.aim_at(HERO, FOE, &[Beam]);
    arena.run_until(5.0, |arena| arena.pilot(HERO).kills == 1);
    assert_eq!((task(&arena), arena.damage_to(FOE)), (Some(Task::Missiles), 0));
}
