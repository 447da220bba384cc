use brawl::Brawl;
use brawl::Input;
use matchlock::Game;
use matchlock::Team;
use matchlock::math::vec2;

use crate::island::*;

#[test]
fn strike_turns_to_the_nearest_enemy_wounds_it_and_knocks_it_back() {
    let mut island = Island::new(-2.5);
    island.tap(ME, STRIKE);
    assert_eq!((island.wounds(FOE), island.get(ME).struck), (16, island.moment().tick()));
    island.fast(1.0);
    assert!(island.get(FOE).position.x < -4.3);
}

#[test]
fn strike_misses_who_is_behind_or_out_of_reach() {
    let mut island = Island::new(2.0);
    island.edit(BYSTANDER).position = vec2(-2.5, 0.0);
    island.tap(ME, STRIKE);
    assert_eq!([FOE, BYSTANDER].map(|seat| island.wounds(seat)), [16, 0]);

    let mut island = Island::new(3.0);
    island.tap(ME, STRIKE);
    assert_eq!(island.wounds(FOE), 0);
}

#[test]
fn held_strike_waits_for_its_cooldown() {
    let mut island = Island::new(2.0);
    island.set_input(ME, STRIKE);
    for _ in 0..37 {
        island.edit(FOE).position = island.get(ME).position + vec2(2.0, 0.0);
        island.fast(1.0 / 30.0);
    }
    assert_eq!(island.wounds(FOE), 3 * 16);
}

#[test]
fn swing_keeps_its_direction_while_the_fighter_walks_away() {
    let mut island = Island::new(-2.0);
    island.tap(ME, Input { strike: true, ..EAST });
    island.set_input(ME, EAST);
    island.fast(0.2);
    assert!(island.get(ME).facing.abs() > 3.0);
    island.fast(0.1);
    assert_eq!(island.get(ME).facing, 0.0);
}

#[test]
fn kill_feeds_the_killer_and_places_the_victim() {
    let mut island = Island::new(2.0);
    (island.edit(FOE).health, island.edit(FOE).xp) = (1, 100);
    island.tap(ME, STRIKE);
    assert_eq!(island.kills(), [(Some(ME), FOE, 3)]);
    let (me, foe) = (island.world.player(ME).unwrap(), island.world.player(FOE).unwrap());
    assert_eq!((me.xp, me.kills, me.place, foe.xp, foe.place), (30, 1, 0, 100, 3));
    assert!(island.world.fighter(FOE).is_none() && island.outcome().is_none());
}

#[test]
fn of_the_last_two_who_fell_each_other_the_one_with_more_xp_wins_and_all_are_ranked() {
    let mut island = Island::new(2.0);
    island.edit(BYSTANDER).health = 0;
    island.step();
    (island.edit(ME).health, island.edit(FOE).health, island.edit(FOE).xp) = (1, 1, 3);
    island.set_input(FOE, STRIKE);
    island.tap(ME, STRIKE);
    assert_eq!(island.kills(), [(None, BYSTANDER, 3), (Some(FOE), ME, 2)]);
    let outcome = island.outcome().unwrap();
    assert_eq!((outcome.winner, &outcome.statistics[0].values), (Some(Team(1)), &vec![1, 2, 0]));
}

#[test]
fn the_fallen_are_out_and_the_last_one_standing_is_not() {
    let mut island = Island::new(10.0);
    let out = |island: &Island| [ME, FOE, BYSTANDER].map(|seat| Brawl::is_out(&island.world, seat));
    for (victim, expected) in [(FOE, [false, true, false]), (BYSTANDER, [false, true, true])] {
        island.edit(victim).health = 0;
        island.fast(0.1);
        assert_eq!(out(&island), expected);
    }
}
