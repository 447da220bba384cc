//! What the steps of any action mean, whichever skill they are in.

use brawl::{MOST_SHOTS, aura};
use matchlock::math::vec2;

use crate::island::*;

/// Its `on_hit` is the action `later`.
const TOUCH: &str =
    "actions.trial.steps = [{ kind = 'area_damage', radius = 1, amount = 0, on_hit = 'later' }]";

#[test]
fn blast_from_a_victim_is_the_casters_and_spares_both() {
    let mut island = Island::trial(
        "actions.trial.steps = [{ kind = 'area_damage', radius = 1, amount = 1, on_hit = 'spread' }]
        actions.spread.steps = [{ kind = 'area_damage', radius = 3, amount = 999 }]",
        2.0,
    );
    island.edit(BYSTANDER).position = vec2(5.0, 0.0);
    island.tap(ME, CAST);
    assert_eq!((island.kills(), island.wounds(FOE)), (vec![(Some(ME), BYSTANDER, 3)], 1));
}

#[test]
fn shots_are_bounded_however_many_a_skill_throws() {
    let mut island =
        Island::trial("actions.trial.steps = [{ kind = 'spawn', what = 'mine', repeat = 64 }]", 20.0);
    island.tap(ME, CAST);
    assert_eq!(island.world.shots.len(), MOST_SHOTS);
}

#[test]
fn blast_and_push_after_a_wait_are_still_the_attackers() {
    let later = "actions.later.steps = [
          { kind = 'wait', time = 0.5 },
          { kind = 'area_damage', radius = 3, amount = 999 },
          { kind = 'impulse', forward = 10 },
        ]";
    let mut island = Island::trial(&format!("{TOUCH}\n{later}"), -2.0);
    island.edit(BYSTANDER).position = vec2(-5.0, 0.0);
    island.tap(ME, CAST);
    island.fast(1.5);
    assert_eq!(island.kills(), [(Some(ME), BYSTANDER, 3)]);
    assert!(island.get(FOE).position.x < -3.5, "it faces me, and is thrown backwards");
}

#[test]
fn shot_from_a_victim_is_the_attackers_and_flies_on_the_way_of_the_blow() {
    let later = "actions.later.steps = [{ kind = 'spawn', what = 'icicle', on_hit = 'chill' }]";
    let mut island = Island::trial(&format!("{TOUCH}\n{later}"), -2.0);
    island.edit(BYSTANDER).position = vec2(-8.0, 0.0);
    island.tap(ME, CAST);
    island.fast(0.5);
    assert_eq!([ME, FOE, BYSTANDER].map(|seat| island.wounds(seat)), [0, 0, 10]);
    assert_eq!(island.get(BYSTANDER).attacker, ME);
}

#[test]
fn however_much_hits_a_fighter_its_own_skills_go_on() {
    let mut island = Island::trial(
        "actions.trial.steps = [{ kind = 'area_damage', radius = 1, amount = 0, on_hit = 'nag', repeat = 12 }]
        actions.nag.steps = [{ kind = 'stun', for = 5 }, { kind = 'wait', time = 4 }]",
        2.0,
    );
    island.teach(FOE, "Stomp", 1);
    island.tap(FOE, CAST);
    island.tap(ME, CAST);
    island.fast(0.5);
    assert_eq!((island.wounds(ME), island.get(FOE).aura), (26, aura::STUNNED));
}
