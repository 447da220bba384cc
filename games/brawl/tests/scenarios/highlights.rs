use brawl::{Brawl, Gift};
use matchlock::math::vec3;
use matchlock::{Game, Highlight, Highlights};

use crate::island::*;

fn highlights(island: &mut Island) -> Vec<Highlight> {
    let mut found = Vec::new();
    for event in island.take_events() {
        let mut add = |highlight| found.push(highlight);
        Brawl::highlights(&event, &island.world, &mut Highlights::new(island.moment(), &mut add));
    }
    found
}

#[test]
fn kill_names_both_fighters_and_the_place_and_may_open_the_final_duel() {
    let mut island = Island::new(2.0);
    (island.edit(FOE).health, island.edit(FOE).position.y) = (1, 1.0);
    island.tap(ME, STRIKE);
    let [kill, duel] = &highlights(&mut island)[..] else { panic!("two are due") };
    assert_eq!(
        (&*kill.name, kill.seat, kill.victim, &*duel.name),
        ("kill", Some(ME), Some(FOE), "final_duel")
    );
    assert!(kill.place.unwrap().distance(vec3(2.0, 0.0, 1.0)) < 0.5);
}

#[test]
fn last_rank_of_a_skill_and_the_rings_start_are_marked() {
    let mut island = Island::new(20.0);
    island.teach(ME, "Hook", 2);
    let gift = Gift { position: island.get(ME).position, skill: island.skill("Hook") };
    island.world.gifts.spawn(gift);
    island.fast(31.0);
    let names: Vec<_> = highlights(&mut island).into_iter().map(|highlight| highlight.name).collect();
    assert_eq!(names, ["mastery", "ring"]);
}
