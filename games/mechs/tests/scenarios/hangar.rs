use matchlock::Game;
use matchlock::math::Vec3;
use mechs::{Class, HANGAR_BAYS, Input, Mechs, Status};

use crate::arena::*;
use crate::files::Files;

fn pick(arena: &mut Arena, bay: u8) {
    arena.set_input(HERO, Input { deploy: Some(bay), ..Input::default() });
}

fn wait_for_mech(arena: &mut Arena) -> f32 {
    arena.run_until(60.0, |arena| arena.world.mech_of(HERO).is_some())
}

#[test]
fn everyone_starts_in_the_first_bay_on_a_spawn_point_of_their_own() {
    let arena = Arena::new();
    for (seat, team, rank) in [(HERO, 0, 0), (FOE, 1, 0), (FRIEND, 0, 1), (SECOND_FOE, 1, 1)] {
        let (mech, base) = (arena.mech(seat), &RANGE.map.bases[team]);
        assert_eq!((mech.class, mech.position), (RANGE.rules.hangar[0], base.spawns[rank]));
        assert_near(mech.turret_yaw.abs().to_degrees(), base.yaw, 0.1);
        assert_eq!(arena.pilot(seat).hangar, [false, true, true]);
    }
}

#[test]
fn a_pilot_gets_the_picked_mech_after_the_delay_as_a_new_entity() {
    let mut arena = Arena::new();
    let lost = arena.world.mech_of(HERO).unwrap().0;
    pick(&mut arena, 2);
    arena.destroy(HERO);
    assert_near(wait_for_mech(&mut arena), RANGE.rules.respawn_delay, 0.01);

    assert!(arena.world.mechs.get(lost).is_none(), "so no shot is rewound across the respawn");
    assert_eq!((arena.mech(HERO).class, arena.damage_to(HERO)), (RANGE.rules.hangar[2], 0));
    assert_eq!(
        (arena.pilot(HERO).hangar, arena.pilot(HERO).status),
        ([false, true, false], Status::Deployed)
    );
}

#[test]
fn picking_an_empty_or_unknown_bay_is_like_not_picking() {
    for bay in [0, 200] {
        let mut arena = Arena::new();
        pick(&mut arena, bay);
        arena.destroy(HERO);
        assert_near(wait_for_mech(&mut arena), RANGE.rules.respawn_delay + RANGE.rules.choosing_time, 0.01);
        assert_eq!(arena.mech(HERO).class, RANGE.rules.hangar[1]);
    }
}

#[test]
fn a_team_loses_with_its_last_mech() {
    let mut arena = Arena::new();
    for seat in [HERO, FRIEND] {
        for _ in 0..HANGAR_BAYS {
            arena.run_until(60.0, |arena| arena.world.mech_of(seat).is_some());
            assert_eq!(arena.outcome(), None);
            assert!(!Mechs::is_out(&arena.world, seat));
            arena.destroy(seat);
        }
        assert_eq!(arena.pilot(seat).status, Status::Out);
        assert!(Mechs::is_out(&arena.world, seat) && !Mechs::is_out(&arena.world, FOE));
    }
    let outcome = arena.outcome().unwrap();
    assert_eq!(outcome.winner, Some(THEIRS));
    let deaths = outcome.statistics.iter().find(|statistic| statistic.name == "Deaths").unwrap();
    assert_eq!(deaths.values, [3, 0, 3, 0]);
}

#[test]
fn a_mech_destroyed_in_the_air_leaves_its_wreck_on_the_ground() {
    let mut arena = Arena::new().with_mech(HERO, Class::Light, DECK + Vec3::Y * 20.0);
    arena.destroy(HERO);
    let wreck = arena.world.wrecks.values().next().unwrap();
    assert_eq!((wreck.seat, wreck.class, wreck.position), (HERO, Class::Light, DECK));
}

#[test]
fn only_the_newest_wrecks_stay() {
    let mut arena = Arena::with(Files::range().set("wrecks", "2").load().unwrap(), 1);
    [HERO, FOE, FRIEND].into_iter().for_each(|seat| arena.destroy(seat));
    assert!(arena.world.wrecks.values().map(|wreck| wreck.seat).eq([FOE, FRIEND]));
}
