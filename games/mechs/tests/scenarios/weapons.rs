use matchlock::math::Vec3;
use mechs::WeaponKind::{Beam, Cannon, Rockets};
use mechs::{Class, Event, Input};

use crate::arena::*;
use crate::files::Files;

#[test]
fn a_beam_hits_on_the_tick_that_it_is_fired() {
    let mut arena = Arena::new().duel(Beam, 100.0);
    arena.fire_once_at_foe(Beam);

    let (damage, foe) = (RANGE.weapons.beam.damage, arena.world.mech_of(FOE).unwrap().0);
    assert_eq!(arena.damage_to(FOE), damage);
    assert_eq!(arena.pilot(HERO).damage, u32::from(damage));
    let [Event::Beam { seat: HERO, hit, to, .. }, Event::Hit { attacker: HERO, victim: FOE, amount, .. }] =
        arena.take_events()[..]
    else {
        panic!("a beam and a hit are due")
    };
    assert_eq!((hit, amount), (Some(foe), damage));
    assert_near(to.z, -100.0 + RANGE.mechs.medium.radius, 0.1);
}

#[test]
fn no_weapon_reaches_past_its_range() {
    for weapon in [Beam, Cannon, Rockets] {
        for (beyond, hurt) in [(-5.0, true), (15.0, false)] {
            let mut arena = Arena::new().duel(weapon, 170.0);
            arena.place(HERO, north(170.0 - RANGE.weapons[weapon].range - beyond));
            arena.fire_once_at_foe(weapon);
            arena.run(3.0);
            assert_eq!(arena.damage_to(FOE) > 0, hurt, "{weapon:?}, {beyond} m beyond its range");
            assert!(arena.world.projectiles.is_empty());
        }
    }
}

#[test]
fn a_wall_stops_every_shot_and_every_blast() {
    for weapon in [Beam, Cannon, Rockets] {
        let mut arena = Arena::new().duel(weapon, 0.0);
        arena.place(HERO, WALL - north(40.0));
        arena.place(FOE, WALL + north(5.0));
        arena.fire_once_at_foe(weapon);
        arena.run(2.0);
        assert_eq!((arena.take_shots(), arena.damage_to(FOE)), (1, 0), "{weapon:?}");
    }
}

#[test]
fn a_shot_passes_through_a_friend_and_stops_at_the_first_enemy() {
    for weapon in [Beam, Cannon, Rockets] {
        let mut arena = Arena::new().duel(weapon, 60.0);
        arena.place(FRIEND, north(53.0));
        arena.place(SECOND_FOE, north(90.0));
        arena.fire_once_at_foe(weapon);
        arena.run(2.0);
        let damage = [FRIEND, FOE, SECOND_FOE].map(|seat| arena.damage_to(seat));
        assert_eq!(damage, [0, RANGE.weapons[weapon].damage, 0], "{weapon:?}");
    }
}

#[test]
fn a_shell_takes_time_and_its_flight_is_one_segment() {
    let mut arena = Arena::new().duel(Cannon, 150.0);
    arena.fire_once_at_foe(Cannon);
    let launched = arena.world.projectiles.values().next().unwrap().flight;
    let seconds = arena.run_until(2.0, |arena| {
        assert!(arena.world.projectiles.values().all(|shell| shell.flight == launched));
        arena.damage_to(FOE) > 0
    });
    assert_near(seconds, 147.0 / RANGE.weapons.cannon.speed.unwrap(), 0.04);
}

#[test]
fn a_shell_can_be_dodged() {
    let mut arena = Arena::new().duel(Cannon, 180.0);
    arena.fire_once_at_foe(Cannon);
    arena.walk(FOE, 0.0, 1.0);
    arena.run(2.0);
    assert_eq!((arena.take_shots(), arena.damage_to(FOE)), (1, 0));
}

#[test]
fn splash_falls_off_with_the_distance_from_the_blast() {
    let (rockets, hull) = (&RANGE.weapons.rockets, RANGE.mechs.medium.radius);
    for (share_of_radius, share_of_damage) in [(0.25, 0.75), (0.75, 0.25), (1.1, 0.0)] {
        let mut arena = Arena::new().duel(Rockets, 0.0);
        arena.place(FOE, north(30.0) + east(hull + share_of_radius * rockets.splash_radius.unwrap()));
        arena.fire_once(Rockets, north(30.0));
        arena.run(1.0);
        assert_near(arena.damage_to(FOE).into(), share_of_damage * f32::from(rockets.damage), 2.0);
    }
}

#[test]
fn a_rocket_on_a_wall_hurts_an_enemy_in_front_of_it_but_not_the_shooter() {
    let mut arena = Arena::new().duel(Rockets, 0.0);
    arena.place(HERO, WALL - north(8.0));
    arena.place(FOE, WALL - north(5.0) + east(8.0));
    arena.fire_once(Rockets, WALL + Vec3::Y * 6.0);
    arena.run(1.0);
    assert!(arena.damage_to(FOE) > 0);
    assert_eq!(arena.damage_to(HERO), 0);
}

#[test]
fn a_held_trigger_empties_the_magazine_at_its_rate_and_then_it_reloads() {
    let (mut arena, beam) = (Arena::new().duel(Beam, 100.0), &RANGE.weapons.beam);
    arena.aim_at(HERO, FOE, &[Beam]);
    let firing = arena.run_until(10.0, |arena| arena.mech(HERO).mounts[0].ammo == 0);
    assert_near(firing, f32::from(beam.magazine - 1) * beam.interval, 0.04);
    assert_eq!(arena.take_shots(), usize::from(beam.magazine));

    let reloading = arena.run_until(10.0, |arena| arena.mech(HERO).mounts[0].ammo > 0);
    assert_near(reloading, beam.reload_time, 0.01);
    assert_eq!((arena.take_shots(), arena.mech(HERO).mounts[0].ammo), (1, beam.magazine - 1));
}

#[test]
fn an_early_reload_blocks_only_the_weapon_that_was_not_full() {
    let mut arena = Arena::new().duel(Beam, 100.0);
    arena.fire_once_at_foe(Beam);
    arena.set_input(HERO, Input { reload: true, ..Input::default() });
    arena.step();
    arena.aim_at(HERO, FOE, &[Beam, Cannon]);
    arena.run(1.0);
    assert_eq!(arena.damage_to(FOE), RANGE.weapons.beam.damage + RANGE.weapons.cannon.damage);

    arena.aim_at(HERO, FOE, &[]);
    arena.run(RANGE.weapons.beam.reload_time);
    assert_eq!(arena.mech(HERO).mounts[0].ammo, RANGE.weapons.beam.magazine);
}

#[test]
fn critical_hits_come_at_their_chance_and_multiply_the_damage() {
    let files = Files::range().set("critical_chance", "0.25").set("critical_multiplier", "3");
    let mut arena = Arena::with(files.set("damage", "1").load().unwrap(), 1).duel(Beam, 100.0);
    arena.aim_at(HERO, FOE, &[Beam]);
    arena.run(500.0);

    let (mut hits, mut criticals) = (0.0, 0.0);
    for event in arena.take_events() {
        if let Event::Hit { amount, critical, .. } = event {
            assert_eq!(amount, if critical { 3 } else { 1 });
            hits += 1.0;
            criticals += f32::from(critical);
        }
    }
    assert_near(criticals / hits, 0.25, 0.06);
}

#[test]
fn spread_scatters_shots_within_its_angle() {
    let mut arena = Arena::with(Files::range().set("spread", "2").load().unwrap(), 1);
    arena.set_input(HERO, Input { triggers: [true, false, false], ..Input::default() });
    arena.run(60.0);
    let strays = arena.take_events().into_iter().filter_map(|event| match event {
        Event::Beam { from, to, .. } => Some(matchlock::math::yaw_of(to - from).to_degrees()),
        _ => None,
    });
    let strays: Vec<f32> = strays.collect();
    assert!(strays.iter().all(|stray| stray.abs() < 2.01));
    assert!(strays.iter().any(|&stray| stray < -1.5) && strays.iter().any(|&stray| stray > 1.5));
}

#[test]
fn a_kill_is_credited_once_and_with_no_more_damage_than_was_left() {
    let mut arena = Arena::new().duel(Beam, 100.0).with_mech(FRIEND, Class::Medium, east(20.0));
    arena.mech_mut(FOE).health = 10;
    arena.aim_at(FRIEND, FOE, &[Beam]);
    arena.fire_once_at_foe(Beam);

    let credit = [HERO, FRIEND].map(|seat| (arena.pilot(seat).kills, arena.pilot(seat).damage));
    assert_eq!(credit, [(1, 10), (0, 0)]);
    let kills: Vec<_> =
        arena.take_events().into_iter().filter(|event| matches!(event, Event::Kill { .. })).collect();
    assert!(matches!(kills[..], [Event::Kill { attacker: HERO, victim: FOE, weapon: Some(Beam), .. }]));
}

#[test]
fn two_mechs_that_fire_on_one_tick_destroy_each_other() {
    let mut arena = Arena::new().duel(Beam, 100.0);
    for (seat, target) in [(HERO, FOE), (FOE, HERO)] {
        arena.mech_mut(seat).health = 1;
        arena.aim_at(seat, target, &[Beam]);
    }
    arena.step();
    assert_eq!([HERO, FOE].map(|seat| (arena.pilot(seat).kills, arena.pilot(seat).deaths)), [(1, 1); 2]);
}

#[test]
fn a_shell_outlives_its_shooter() {
    let mut arena = Arena::new().duel(Cannon, 150.0);
    arena.fire_once_at_foe(Cannon);
    arena.destroy(HERO);
    arena.run(2.0);
    assert_eq!(arena.pilot(HERO).damage, u32::from(RANGE.weapons.cannon.damage));
}
