use brawl::{Event, aura};
use matchlock::math::{Vec2, vec2};

use crate::island::*;

/// I use a skill with the foe this far away, and some seconds pass.
fn after(name: &str, rank: u8, distance: f32, seconds: f32) -> Island {
    let mut island = Island::new(distance);
    island.teach(ME, name, rank);
    island.tap(ME, CAST);
    island.fast(seconds);
    island
}

#[test]
fn dash_carries_the_fighter_and_bumps_who_is_at_the_end() {
    let island = after("Dash", 1, 7.0, 1.0);
    assert!(island.get(ME).position.x > 6.0 && island.get(FOE).position.x > 9.0);
    assert_eq!(island.wounds(FOE), 14);
}

#[test]
fn fireball_aims_itself_and_bursts_on_all_who_stand_close() {
    let mut island = after("Fireball", 1, -8.0, 0.0);
    island.edit(BYSTANDER).position = vec2(-8.0, 1.6);
    island.fast(1.0);
    assert_eq!([ME, FOE, BYSTANDER].map(|seat| island.wounds(seat)), [0, 22, 22]);
    assert!(island.world.shots.is_empty());
}

#[test]
fn rock_stops_a_shot() {
    let mut island = Island::new(0.0);
    (island.edit(ME).position, island.edit(FOE).position) = (ROCK - vec2(5.0, 0.0), ROCK + vec2(5.0, 0.0));
    island.teach(ME, "Fireball", 1);
    island.tap(ME, CAST);
    island.fast(1.0);
    assert_eq!(island.wounds(FOE), 0);
}

#[test]
fn frost_slows_for_a_while() {
    let mut island = after("Frost", 1, 8.0, 0.5);
    let start = island.get(FOE).position.x;
    island.set_input(FOE, EAST);
    island.fast(1.0);
    assert!((island.get(FOE).position.x - start - 6.6 * 0.55).abs() < 0.15);
    assert_eq!(island.get(FOE).aura, aura::SLOWED);
    island.fast(0.5);
    assert_eq!(island.get(FOE).aura, 0);
}

#[test]
fn five_icicles_slow_no_more_than_one() {
    let mut island = after("Frost", 3, 1.6, 0.2);
    let start = island.get(FOE).position.x;
    island.set_input(FOE, EAST);
    island.fast(1.0);
    assert_eq!(island.wounds(FOE), 5 * 10);
    assert!((island.get(FOE).position.x - start - 6.6 * 0.55).abs() < 0.15);
}

#[test]
fn hook_drags_the_victim_close_and_it_cannot_strike_back_at_once() {
    let mut island = after("Hook", 1, 9.0, 0.4);
    island.set_input(FOE, STRIKE);
    island.fast(0.4);
    assert!(island.get(FOE).position.x < 3.0);
    assert_eq!((island.get(FOE).aura, island.wounds(ME)), (aura::STUNNED, 0));
    island.fast(0.2);
    assert_eq!(island.wounds(ME), 16);
}

#[test]
fn stomp_warns_and_then_hurls() {
    let mut island = after("Stomp", 1, -4.0, 0.2);
    let warning = island.get(ME).flash.unwrap();
    assert_eq!(
        (island.content.abilities.describe(warning.cue), island.wounds(FOE)),
        (Some(("effect", "windup")), 0)
    );
    island.fast(1.0);
    assert!(island.wounds(FOE) == 26 && island.get(FOE).position.x < -9.0);
}

#[test]
fn whirl_hits_again_and_again() {
    assert_eq!(after("Whirl", 1, 1.5, 2.0).wounds(FOE), 4 * 13);
}

#[test]
fn bubble_blocks_a_strike_and_then_pops() {
    let mut island = after("Bubble", 1, 2.0, 0.5);
    island.tap(FOE, STRIKE);
    assert_eq!((island.wounds(ME), island.get(ME).aura), (0, aura::SHIELDED));
    island.fast(1.2);
    assert_eq!((island.wounds(FOE), island.get(ME).aura), (10, 0));
}

#[test]
fn bubble_blocks_pushes_slows_and_stuns_too_and_each_shows_as_a_hit_for_nothing() {
    for (name, input) in [("Hook", CAST), ("Frost", CAST), ("Stomp", CAST), ("Dash", STRIKE)] {
        let mut island = after("Bubble", 1, 2.8, 0.0);
        island.teach(FOE, name, 1);
        island.tap(FOE, input);
        island.fast(0.4);
        let me = island.get(ME);
        assert_eq!((me.position, me.aura, island.wounds(ME)), (Vec2::ZERO, aura::SHIELDED, 0), "{name}");
        let blocked = Event::Hit { attacker: FOE, victim: ME, amount: 0, at: Vec2::ZERO };
        assert!(island.take_events().contains(&blocked), "{name}");
    }
}

#[test]
fn vanish_hides_neither_the_warning_nor_the_blast_of_a_stomp() {
    for order in [["Stomp", "Vanish"], ["Vanish", "Stomp"]] {
        let mut island = Island::new(20.0);
        island.teach_all(ME, &order, 1);
        island.tap(ME, CAST_ALL);
        for cue in ["windup", "shockwave"] {
            let me = island.get(ME);
            let shown = island.content.abilities.describe(me.flash.unwrap().cue);
            assert_eq!((me.hidden, shown), (false, Some(("effect", cue))), "{order:?}");
            island.fast(0.3);
        }
        island.fast(1.2);
        assert!(island.get(ME).hidden);
    }
}

#[test]
fn blast_shows_one_who_has_vanished_since_it_was_cast() {
    let mut island = Island::new(20.0);
    island.teach_all(ME, &["Bubble", "Vanish"], 1);
    island.tap(ME, CAST_ALL);
    island.fast(1.4);
    assert!(island.get(ME).hidden);
    island.fast(0.1);
    assert!(!island.get(ME).hidden);
}

#[test]
fn vanish_hides_at_once_in_the_open_even_just_after_a_strike() {
    let mut island = Island::new(10.0);
    island.teach(ME, "Vanish", 1);
    island.tap(ME, STRIKE);
    island.tap(ME, CAST);
    assert!(island.get(ME).hidden);
    island.fast(3.0);
    assert!(!island.get(ME).hidden);
}

#[test]
fn mend_heals_more_when_health_is_low() {
    for (health, healed) in [(100, 145), (45, 99)] {
        let mut island = Island::new(10.0);
        island.teach(ME, "Mend", 1);
        island.edit(ME).health = health;
        island.tap(ME, CAST);
        island.fast(3.0);
        assert_eq!(island.get(ME).health, healed);
    }
}

#[test]
fn mine_waits_for_an_enemy_and_spares_its_owner() {
    let mut island = after("Mines", 1, -6.0, 5.0);
    island.edit(ME).position.y = 2.0;
    island.set_input(FOE, EAST);
    island.fast(1.0);
    assert_eq!([ME, FOE].map(|seat| island.wounds(seat)), [0, 32]);
}

#[test]
fn bees_chase_and_their_poison_earns_the_kill() {
    let mut island = after("Bees", 1, 8.0, 0.3);
    (island.edit(FOE).position.y, island.edit(FOE).health) = (-5.0, 30);
    island.fast(1.5);
    assert!(island.kills().is_empty());
    island.fast(2.0);
    assert_eq!(island.kills(), [(Some(ME), FOE, 3)]);
}

#[test]
fn giant_is_bigger_and_hits_harder_for_a_while() {
    let mut island = after("Giant", 1, 20.0, 1.0);
    island.edit(FOE).position.x = 3.2;
    island.tap(ME, STRIKE);
    assert_eq!(island.wounds(FOE), 21);
    island.fast(4.0);
    assert!(island.get(ME).radius < 0.72);
}

#[test]
fn giants_own_blast_has_its_bonus() {
    assert_eq!(after("Giant", 3, 2.0, 0.0).wounds(FOE), 8);
}

#[test]
fn every_attack_hurts_more_at_its_last_rank_and_from_a_higher_level() {
    for (name, distance) in [("Fireball", 6.0), ("Frost", 1.6), ("Hook", 8.0), ("Stomp", 2.0), ("Bees", 6.0)]
    {
        let [first, last] = [1, 3].map(|rank| after(name, rank, distance, 4.0).wounds(FOE));
        let mut island = Island::new(distance + 0.5);
        island.promote(ME, 6);
        island.teach(ME, name, 1);
        island.tap(ME, CAST);
        island.fast(4.0);
        assert!(0 < first && first < last && first < island.wounds(FOE), "{name}: {first}, {last}");
    }
}

#[test]
fn held_skill_is_used_once_in_each_cooldown_and_an_empty_slot_does_nothing() {
    let mut island = Island::new(20.0);
    island.teach(ME, "Fireball", 1);
    island.set_input(ME, CAST);
    island.set_input(FOE, CAST);
    island.fast(8.5);
    let cast = Event::Cast { seat: ME, skill: island.skill("Fireball") };
    assert_eq!(island.take_events(), [cast; 3]);
}
