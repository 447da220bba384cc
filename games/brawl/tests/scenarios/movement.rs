use brawl::along;
use matchlock::math::vec2;

use crate::island::*;

#[test]
fn fighter_walks_at_its_levels_speed_and_stops_at_the_shore() {
    let mut island = Island::new(-20.0);
    island.set_input(ME, EAST);
    island.fast(1.0);
    assert!((island.get(ME).position.x - 6.6).abs() < 0.1);
    island.fast(10.0);
    assert!((island.get(ME).position.x + island.get(ME).radius - 60.0).abs() < 0.02);
}

#[test]
fn fighter_slides_round_a_rock() {
    let mut island = Island::new(20.0);
    island.edit(ME).position = ROCK + vec2(-6.0, 1.0);
    island.set_input(ME, EAST);
    for _ in 0..90 {
        island.step();
        assert!(island.get(ME).position.distance(ROCK) > 3.68);
    }
    assert!(island.get(ME).position.x > 5.0);
}

#[test]
fn hardest_throw_never_ends_inside_a_rock_or_passes_through_it() {
    for turn in 0..40 {
        let (mut island, way) = (Island::new(20.0), along(turn as f32));
        (island.edit(ME).position, island.edit(ME).push) = (ROCK - way * 3.8, way * 60.0);
        island.step();
        let from_rock = island.get(ME).position - ROCK;
        assert!(from_rock.length() > 3.68 && from_rock.dot(way) < 0.0, "{from_rock}");
    }
}

#[test]
fn bodies_part_and_the_smaller_gives_way_more() {
    let mut island = Island::new(1.0);
    island.promote(ME, 10);
    island.step();
    let (me, foe) = (island.get(ME), island.get(FOE));
    assert!(me.position.distance(foe.position) > me.radius + foe.radius - 0.02);
    assert!(foe.position.x - 1.0 > -me.position.x * 4.0 && me.position.x < 0.0);
}

#[test]
fn two_in_the_very_same_place_part() {
    let mut island = Island::new(0.0);
    island.step();
    assert!(island.get(ME).position.distance(island.get(FOE).position) > 1.38);
}

#[test]
fn absurd_push_moves_a_fighter_in_a_few_strides() {
    let mut island = Island::new(20.0);
    // In strides of a metre it would be stopped by the rock three million times.
    (island.edit(ME).position, island.edit(ME).push) = (ROCK + vec2(-4.0, 0.0), vec2(1e8, 0.0));
    island.step();
    assert!(island.get(ME).position.x > 50.0);
}
