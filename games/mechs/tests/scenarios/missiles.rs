use matchlock::{Game, Seat};
use mechs::WeaponKind::Missiles;
use mechs::content::Homing;
use mechs::{Class, Mechs};

use crate::arena::*;

fn homing() -> Homing {
    RANGE.weapons.missiles.homing.unwrap()
}

fn locked_on(arena: &Arena) -> Option<Seat> {
    let lock = arena.mech(HERO).lock.filter(|lock| lock.holds(arena.moment().tick()))?;
    Some(arena.world.mechs.get(lock.target)?.seat)
}

fn lock_on_foe(metres: f32) -> Arena {
    let mut arena = Arena::new().duel(Missiles, metres);
    arena.aim_at(HERO, FOE, &[]);
    arena.run_until(5.0, |arena| locked_on(arena) == Some(FOE));
    arena
}

#[test]
fn missiles_fire_only_once_the_lock_is_complete() {
    let mut arena = Arena::new().duel(Missiles, 150.0);
    arena.aim_at(HERO, FOE, &[Missiles]);
    let seconds = arena.run_until(5.0, |arena| !arena.world.projectiles.is_empty());
    assert_near(seconds, homing().lock_time, 0.04);
}

#[test]
fn there_is_no_lock_on_a_friend_or_through_a_wall_or_out_of_range() {
    let far = RANGE.weapons.missiles.range + 10.0;
    for (target, from, to) in [
        (FRIEND, east(0.0), north(100.0)),
        (FOE, WALL - north(40.0), WALL + north(40.0)),
        (FOE, east(-far / 2.0), east(far / 2.0)),
    ] {
        let mut arena =
            Arena::new().with_mech(HERO, Class::Medium, from).with_mech(target, Class::Medium, to);
        arena.destroy(SECOND_FOE);
        arena.place(FOE, if target == FOE { to } else { FIELD });
        arena.aim_at(HERO, target, &[Missiles]);
        arena.run(3.0);
        assert_eq!((arena.mech(HERO).lock, arena.take_shots()), (None, 0));
    }
}

#[test]
fn the_lock_takes_the_enemy_nearest_to_the_aim() {
    let mut arena = Arena::new().duel(Missiles, 80.0);
    arena.place(SECOND_FOE, north(150.0) + east(15.0));
    arena.aim_at(HERO, SECOND_FOE, &[]);
    arena.run(2.0);
    assert_eq!(locked_on(&arena), Some(SECOND_FOE));
}

#[test]
fn a_complete_lock_outlasts_a_look_away_for_a_moment() {
    let mut arena = lock_on_foe(100.0);
    arena.aim(HERO, east(100.0), &[]);
    let seconds = arena.run_until(5.0, |arena| locked_on(arena).is_none());
    assert_near(seconds, homing().lock_memory, 0.04);
}

#[test]
fn looking_away_starts_an_unfinished_lock_again() {
    let mut arena = Arena::new().duel(Missiles, 100.0);
    arena.aim_at(HERO, FOE, &[]);
    arena.run(homing().lock_time - 0.2);
    arena.aim(HERO, east(100.0), &[]);
    arena.step();
    arena.aim_at(HERO, FOE, &[]);
    assert_near(arena.run_until(5.0, |arena| locked_on(arena).is_some()), homing().lock_time, 0.04);
}

#[test]
fn a_missile_hits_a_running_light_mech_with_at_most_five_segments_a_second() {
    for metres in [30.0, 100.0, 180.0] {
        let mut arena = lock_on_foe(metres).with_mech(FOE, Class::Light, north(metres));
        arena.fire_once_at_foe(Missiles);
        arena.walk(FOE, 0.0, 1.0);

        let flight = |arena: &Arena| arena.world.projectiles.values().next().map(|missile| missile.flight);
        let mut turns = 0;
        while let Some(before) = flight(&arena) {
            let seconds = arena.run_until(5.0, |arena| flight(arena) != Some(before));
            if flight(&arena).is_some() {
                assert!(seconds * Mechs::TICK_RATE as f32 > 5.99, "it turned after {seconds} s");
                turns += 1;
            }
        }
        assert!(turns > 0 && arena.damage_to(FOE) > 0, "at {metres} m");
    }
}

#[test]
fn a_missile_whose_target_is_destroyed_flies_straight_until_it_is_spent() {
    let mut arena = lock_on_foe(180.0);
    arena.fire_once_at_foe(Missiles);
    arena.destroy(FOE);
    let flight = arena.world.projectiles.values().next().unwrap().flight;
    arena.run_until(10.0, |arena| {
        assert!(arena.world.projectiles.values().all(|missile| missile.flight == flight));
        arena.world.projectiles.is_empty()
    });
    assert_eq!(arena.pilot(HERO).damage, 0);
}
