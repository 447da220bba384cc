//! A client runs the rules on whatever world it is sent.

use brawl::{Input, Offer, Slot};
use matchlock::{Seat, Tick};

use crate::island::*;

#[test]
fn skills_ranks_and_stages_that_the_content_lacks_do_not_stop_the_match() {
    let mut island = Island::new(20.0);
    island.world.ring.stage = u8::MAX;
    let me = island.edit(ME);
    me.skills.fill(Slot { skill: u8::MAX, rank: u8::MAX, ready: Tick(0) });
    me.offer = Offer { count: u8::MAX, owed: u8::MAX, ..me.offer };
    island.set_input(ME, Input { skills: [true; _], choose: Some(200), ..EAST });
    island.fast(1.0);
    assert!(island.get(ME).position.x > 5.0);
}

#[test]
fn a_fighter_of_no_player_falls_to_an_attacker_of_none() {
    let mut island = Island::new(20.0);
    island.edit(BYSTANDER).seat = Seat(100);
    let foe = island.edit(FOE);
    (foe.seat, foe.attacker, foe.health) = (Seat(101), Seat(102), 0);
    island.step();
    assert_eq!(island.kills(), [(Some(Seat(102)), Seat(101), 3)]);
}
