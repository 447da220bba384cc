use matchlock::math::Vec3;
use matchlock::{Seat, Team};
use mechs::WeaponKind::Beam;
use mechs::{Assault, Class, Stage, Status};

use crate::arena::*;
use crate::files::Files;

/// With a squad of one, the first enemy has the foe's seat.
fn alone(files: Files) -> Arena {
    Arena::in_mode("waves", files.set("squad_size", "1").load().unwrap(), 1)
}

fn assault(arena: &Arena) -> Assault {
    let Stage::Waves { assault } = arena.world.stage else { panic!("it is another mode") };
    assault
}

fn enemies(arena: &Arena) -> Vec<(Seat, Class)> {
    arena.world.enemies_of(HERO, arena.moment().setup()).map(|(_, mech)| (mech.seat, mech.class)).collect()
}

fn winner(arena: &Arena) -> Option<Team> {
    arena.outcome()?.winner
}

fn beat_wave(arena: &mut Arena) {
    let wave = assault(arena).wave;
    while assault(arena).wave == wave {
        arena.run_until(20.0, |arena| !enemies(arena).is_empty());
        arena.destroy(enemies(arena)[0].0);
    }
}

#[test]
fn a_wave_arrives_one_by_one_after_its_pause() {
    let mut arena = alone(Files::range());
    assert_near(arena.run_until(10.0, |arena| enemies(arena).len() == 1), 5.0, 0.04);
    assert_near(arena.run_until(10.0, |arena| enemies(arena).len() == 3), 2.0, 0.04);
    arena.run(10.0);
    assert_eq!(enemies(&arena), [1, 2, 3].map(|seat| (Seat(seat), Class::Light)));
}

#[test]
fn the_rest_of_a_wave_waits_for_a_free_seat() {
    let mut arena = alone(Files::range().set("enemies_at_once", "2"));
    arena.run(15.0);
    assert_eq!((enemies(&arena).len(), assault(&arena).left), (2, 3));
    arena.destroy(FOE);
    assert_eq!((enemies(&arena).len(), assault(&arena).left), (2, 2));
}

#[test]
fn a_beaten_wave_repairs_the_squad_and_the_last_one_wins_the_match() {
    let mut arena = alone(Files::range());
    arena.mech_mut(HERO).health = 100;
    beat_wave(&mut arena);
    assert_eq!(arena.mech(HERO).health, 2200);
    for _ in 1..arena.content.waves.waves.len() {
        assert_eq!(arena.outcome(), None);
        beat_wave(&mut arena);
    }
    assert_eq!((winner(&arena), arena.damage_to(HERO)), (Some(OURS), 0));
}

#[test]
fn a_waves_strength_scales_the_damage_both_ways() {
    let mut arena = alone(Files::range().set("firepower", "2").set("armour", "3"));
    arena.run(6.0);
    arena.place(HERO, Vec3::ZERO);
    arena.place(FOE, north(60.0));
    arena.aim_at(HERO, FOE, &[Beam]);
    arena.aim_at(FOE, HERO, &[Beam]);
    arena.step();
    assert_eq!((arena.damage_to(HERO), arena.damage_to(FOE)), (60, 10));
}

#[test]
fn the_squad_loses_with_its_last_mech() {
    let mut arena = alone(Files::range());
    while arena.pilot(HERO).status != Status::Out {
        assert_eq!(arena.outcome(), None);
        arena.run_until(12.0, |arena| arena.world.mech_of(HERO).is_some());
        arena.destroy(HERO);
    }
    assert_eq!(winner(&arena), Some(THEIRS));
}

#[test]
fn a_squad_that_hides_loses_its_beacon_and_then_its_bar() {
    let mut arena = alone(Files::range().set("drain_time", "10"));
    arena.add_bots([FOE]);
    arena.run_until(90.0, |arena| arena.beacon(FIELD).holder == Some(THEIRS));
    assert_near(arena.run_until(20.0, |arena| winner(arena) == Some(THEIRS)), 10.0, 0.1);
}

#[test]
fn the_squad_loses_when_time_is_up() {
    let mut arena = alone(Files::range().set("time_limit", "20"));
    arena.run(30.0);
    assert_eq!(winner(&arena), Some(THEIRS));
}

#[test]
fn a_squad_of_bots_can_beat_the_shipped_waves_but_loses_mechs() {
    let mut wins = 0;
    for seed in 0..5 {
        let mut arena = Arena::in_mode("waves", SHIPPED.clone(), seed).with_bots();
        arena.run(SHIPPED.waves.time_limit);
        assert!(!arena.moment().time_is_up() && assault(&arena).wave >= 2, "seed {seed}");
        assert!((0..4).any(|seat| arena.pilot(Seat(seat)).deaths > 0), "seed {seed}");
        wins += u32::from(winner(&arena) == Some(OURS));
    }
    assert!(wins > 0);
}
