use brawl::content::CELLS;
use brawl::{Circle, Gift, Input, Slot};
use matchlock::Tick;
use matchlock::math::vec2;

use crate::island::*;

/// Puts me on a berry, and returns its cell.
fn eat(island: &mut Island) -> usize {
    let berry = |cell| island.content.map.plot(cell).filter(|plot| !plot.melon).map(|plot| (cell, plot));
    let (cell, plot) = (CELLS / 2 + 15..).find_map(berry).unwrap();
    island.edit(ME).position = plot.position;
    island.world.food.grow(cell);
    island.step();
    cell
}

fn reach_xp(island: &mut Island, xp: u16) {
    island.edit(ME).xp = xp - 1;
    eat(island);
}

fn give(island: &mut Island, skill: u8) {
    let position = island.get(ME).position;
    island.world.gifts.spawn(Gift { position, skill });
    island.step();
    assert!(island.world.gifts.is_empty());
}

fn ranks(island: &Island) -> [u8; 3] {
    island.get(ME).skills.map(|slot| slot.rank)
}

#[test]
fn berry_gives_xp_and_health_and_grows_back() {
    let mut island = Island::new(20.0);
    island.edit(ME).health = 100;
    let cell = eat(&mut island);
    assert_eq!((island.get(ME).xp, island.get(ME).health, island.world.food.has(cell)), (1, 103, false));
    island.edit(ME).position.x += 10.0;
    island.run(40.0);
    assert!(island.world.food.has(cell));
}

#[test]
fn level_grows_the_body_and_offers_three_different_skills() {
    let mut island = Island::new(20.0);
    reach_xp(&mut island, 5);
    let me = island.get(ME);
    let [first, second, third] = me.offer.skills;
    assert_eq!((me.level, me.health, me.offer.count), (2, 225, 3));
    assert!(me.radius > 0.75 && first != second && second != third && first != third);

    island.tap(ME, Input { choose: Some(1), ..EAST });
    let after = island.get(ME);
    assert_eq!((after.skills[0].skill, ranks(&island), after.offer.count), (second, [1, 0, 0], 0));
    assert!(after.position.x > me.position.x);
}

#[test]
fn held_choice_counts_once_and_a_card_that_is_not_there_not_at_all() {
    let mut island = Island::new(20.0);
    reach_xp(&mut island, 50);
    island.tap(ME, Input { choose: Some(200), ..STILL });
    island.step();
    assert_eq!(island.get(ME).offer.owed, 3);
    island.set_input(ME, Input { choose: Some(0), ..STILL });
    island.fast(1.0);
    assert_eq!((island.get(ME).offer.owed, ranks(&island)), (2, [1, 0, 0]));
}

#[test]
fn offers_go_on_until_every_slot_is_mastered() {
    let mut island = Island::new(20.0);
    reach_xp(&mut island, 760);
    for _ in 0..9 {
        island.tap(ME, Input { choose: Some(0), ..STILL });
        island.step();
    }
    let offer = island.get(ME).offer;
    assert_eq!((ranks(&island), offer.count, offer.owed), ([3; 3], 0, 0));
}

#[test]
fn gift_teaches_or_ranks_up_and_is_xp_to_one_with_no_room() {
    let mut island = Island::new(20.0);
    [4, 4, 5, 6].into_iter().for_each(|skill| give(&mut island, skill));
    assert_eq!((ranks(&island), island.get(ME).xp), ([2, 1, 1], 0));
    give(&mut island, 7);
    assert_eq!((ranks(&island), island.get(ME).xp), ([2, 1, 1], 10));
}

#[test]
fn gift_that_fills_the_last_slot_leaves_only_ranks_on_offer() {
    let mut island = Island::new(20.0);
    reach_xp(&mut island, 5);
    let offered = island.get(ME).offer.skills;
    let others: Vec<u8> = (0..).filter(|skill| !offered.contains(skill)).take(3).collect();
    island.edit(ME).skills[..2].copy_from_slice(&[0, 1].map(|at| Slot {
        skill: others[at],
        rank: 1,
        ready: Tick(0),
    }));
    give(&mut island, others[2]);
    let mut offered = island.get(ME).offer.skills;
    offered.sort_unstable();
    assert_eq!(offered[..], others);
}

#[test]
fn gifts_lie_apart_while_the_ring_shrinks_to_a_point() {
    let content = Files::bare().edit("rules.toml", "count = 0", "count = 2").load().unwrap();
    let mut island = Island::of(content, 20.0);
    let now = Circle { centre: vec2(20.0, 20.0), radius: 11.0 };
    island.world.gifts.retain(|_, _| false);
    (island.world.ring.now, island.world.ring.next) = (now, Circle { radius: 0.0, ..now });
    island.fast(8.5);
    let places: Vec<_> = island.world.gifts.values().map(|gift| gift.position).collect();
    assert!(places.len() == 2 && places[0].distance(places[1]) > 1.0, "{places:?}");
}
