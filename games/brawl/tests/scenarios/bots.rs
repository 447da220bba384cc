use std::collections::BTreeSet;

use brawl::{Brawl, Circle, Event};
use matchlock::Seat;
use matchlock::math::{Vec2, vec2};
use matchlock::test::Playground;

use crate::island::*;

fn with_my_bot(mut island: Island) -> Island {
    island.add_bots([ME]);
    island
}

fn bot_match(seed: u64) -> Playground<Brawl> {
    let mut game = Playground::new(SHIPPED.clone(), seed).unwrap();
    game.add_bots((0..20).map(Seat));
    game
}

#[test]
fn bots_use_every_skill_and_the_bushes_and_finish_in_three_to_four_minutes() {
    let (mut cast, mut hidden, mut seconds) = (BTreeSet::new(), 0, 0);
    for seed in 0..6 {
        let mut game = bot_match(seed);
        game.run(10.0);
        assert!(game.world.fighters.values().all(|fighter| fighter.skills[0].rank > 0), "seed {seed}");
        while game.outcome().is_none() {
            game.run(1.0);
            hidden += game.world.fighters.values().filter(|fighter| fighter.hidden).count();
        }
        let events = game.take_events();
        let by_ring =
            events.iter().filter(|event| matches!(event, Event::Kill { attacker: None, .. })).count();
        assert!(game.world.fighters.len() == 1 && by_ring <= 2, "seed {seed}");
        cast.extend(events.iter().filter_map(|event| match event {
            Event::Cast { skill, .. } => Some(*skill),
            _ => None,
        }));
        seconds += game.moment().tick().0 / 30;
    }
    assert!((180..=240).contains(&(seconds / 6)), "{seconds} s in all");
    assert!(cast.len() == SHIPPED.skills.list.len() && hidden > 500, "{cast:?}, {hidden}");
}

#[test]
fn no_step_of_a_match_allocates() {
    let mut game = bot_match(1);
    // It grows the playground's list of events past what one tick needs.
    game.run(10.0);
    while game.outcome().is_none() {
        game.take_events();
        assert_eq!(allocation_counter::measure(|| game.step()).count_total, 0);
    }
}

#[test]
fn bot_hunts_the_weaker() {
    let mut island = with_my_bot(Island::new(9.0));
    island.promote(ME, 8);
    island.fast(4.0);
    assert!(island.wounds(FOE) > 0);
}

#[test]
fn bot_hooks_its_prey_but_throws_only_other_things_at_a_pursuer() {
    let casts = |name: &str, stronger: Seat| {
        let mut island = with_my_bot(Island::new(5.0));
        island.promote(stronger, 8);
        island.teach(ME, name, 1);
        for _ in 0..90 {
            island.edit(FOE).position = island.get(ME).position + vec2(5.0, 0.0);
            island.step();
        }
        island.take_events().iter().any(|event| matches!(event, Event::Cast { .. }))
    };
    assert_eq!([casts("Hook", ME), casts("Hook", FOE), casts("Fireball", FOE)], [true, false, true]);
}

#[test]
fn bot_flees_the_stronger_into_a_bush_and_keeps_still_there() {
    let mut island = with_my_bot(Island::new(0.0));
    island.promote(FOE, 8);
    (island.edit(ME).position, island.edit(FOE).position) = (BUSH + vec2(5.0, 1.0), BUSH + vec2(9.0, 0.0));
    island.fast(2.0);
    let hiding = island.get(ME);
    island.fast(2.0);
    assert!(hiding.hidden && island.get(ME).position == hiding.position);
}

#[test]
fn bot_plays_the_same_whether_or_not_somebody_hides_near_by() {
    let path = |foe: Vec2| {
        let mut island = with_my_bot(Island::new(0.0));
        island.promote(FOE, 8);
        (island.edit(ME).position, island.edit(FOE).position) = (BUSH + vec2(6.0, 0.0), foe);
        island.edit(FOE).hidden = foe == BUSH;
        island.fast(1.0);
        island.get(ME).position
    };
    let alone = path(vec2(0.0, 40.0));
    assert_eq!(path(BUSH), alone);
    assert_ne!(path(BUSH + vec2(6.0, 5.0)), alone);
}

#[test]
fn bot_goes_round_a_rock_to_get_into_the_ring() {
    let mut island = with_my_bot(Island::new(-30.0));
    let circle = Circle { centre: Vec2::ZERO, radius: 15.0 };
    (island.world.ring.now, island.world.ring.next) = (circle, circle);
    island.edit(ME).position = ROCK + vec2(0.0, 6.0);
    island.fast(5.0);
    assert!(circle.contains(island.get(ME).position));
}
