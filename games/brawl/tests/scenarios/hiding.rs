use matchlock::Seats;
use matchlock::math::vec2;

use crate::island::*;

fn foe_in_the_bush(my_distance: f32) -> Island {
    let mut island = Island::new(20.0);
    (island.edit(FOE).position, island.edit(ME).position) = (BUSH, BUSH + vec2(my_distance, 0.0));
    island.step();
    island
}

fn i_see_the_foe(island: &Island) -> bool {
    island.get(ME).sees(&island.get(FOE), &island.content)
}

#[test]
fn bush_hides_from_all_but_those_next_to_it() {
    assert!(!i_see_the_foe(&foe_in_the_bush(4.0)));
    assert!(i_see_the_foe(&foe_in_the_bush(3.8)));
}

#[test]
fn striking_shows_a_hider_for_a_moment() {
    let mut island = foe_in_the_bush(10.0);
    island.tap(FOE, STRIKE);
    island.fast(1.0);
    assert!(i_see_the_foe(&island));
    island.fast(0.3);
    assert!(!i_see_the_foe(&island));
}

#[test]
fn skill_does_not_aim_at_a_hider_but_can_still_hit_and_show_it() {
    for (facing, wounds) in [(0.0, 0), (3.1, 22)] {
        let mut island = foe_in_the_bush(8.0);
        island.teach(ME, "Fireball", 1);
        island.edit(ME).facing = facing;
        island.tap(ME, CAST);
        island.fast(0.7);
        assert_eq!((island.wounds(FOE), i_see_the_foe(&island)), (wounds, wounds > 0));
    }
}

#[test]
fn hider_is_sent_to_a_seat_that_is_out_so_that_its_camera_can_follow() {
    let mut island = foe_in_the_bush(10.0);
    let audience = |island: &Island| island.world.audience_of(&island.get(FOE), &island.content);
    assert_eq!(audience(&island), Seats::only(FOE));
    island.edit(BYSTANDER).health = 0;
    island.step();
    assert_eq!(audience(&island), Seats::only(FOE) | Seats::only(BYSTANDER));
}
