use matchlock_ability::{Actions, Modifiers};
use matchlock_core::Tick;

use crate::dojo::{Bout, Stat, Unit, load};

const PRESS_RUNS_MAIN: &str = "
    start = 'ready'
    states.ready.exits = [{ on = 'press', to = 'cast' }]
    states.cast = { components = [{ kind = 'run', action = 'main' }], exits = [{ on = 'now', to = 'ready' }] }";

fn bout(actions: &str) -> Bout {
    Bout::of(load(&[("move", PRESS_RUNS_MAIN), ("shared", actions)]).unwrap())
}

#[test]
fn actions_run_each_other_in_order_with_parameters_and_delays() {
    let mut bout = bout(
        "[actions.main]
        steps = [
          { kind = 'run', action = 'volley', with = { power = 7, shots = 2 } },
          { kind = 'run', action = 'blast' },
          { kind = 'run', action = 'volley', if = { not = 'on_ground' } },
          { kind = 'shout', word = 'done' },
        ]
        [actions.volley]
        parameters = { power = 1, shots = 3 }
        steps = [{ kind = 'run', action = 'blast', with = { amount = '$power', pause = '200ms' }, repeat = '$shots' }]
        [actions.blast]
        parameters = { amount = 100, pause = 0 }
        steps = [{ kind = 'area_damage', radius = 1, amount = '$amount' }, { kind = 'wait', time = '$pause' }]",
    );
    let logs = ["#", ".", ".", ".", ".", "."].map(|button| {
        bout.play(button);
        bout.log()
    });
    assert_eq!(logs, ["damage 7", "", "damage 7", "", "damage 100, done", ""]);
}

#[test]
fn action_on_a_hit_runs_on_the_victim_and_its_slow_renews_without_stacking() {
    let mut bout = bout(
        "actions.main.steps = [{ kind = 'spawn', what = 'dart', on_hit = { action = 'chill', with = { to = 0.5 } } }]
        actions.chill.parameters = { to = 0.9 }
        actions.chill.steps = [{ kind = 'stat', stat = 'speed', multiply = '$to', for = 0.3 }]",
    );
    bout.play("#");
    let (abilities, mut victim, mut suffered) =
        (&bout.content.abilities, Unit::default(), Actions::default());
    let speeds = [true, false, true, false, false, false].into_iter().zip(1..).map(|(is_hit, tick)| {
        suffered.step(abilities, Tick(tick), &mut victim);
        if is_hit {
            suffered.start(bout.unit.hits[0], abilities, Tick(tick), &mut victim);
        }
        Modifiers::of(abilities, &[]).with(&suffered).stat(Stat::Speed, 8.0)
    });
    assert_eq!(speeds.collect::<Vec<_>>(), [4.0, 4.0, 4.0, 4.0, 4.0, 8.0]);
    assert_eq!(bout.stat(Stat::Speed, 8.0), 8.0);
}

#[test]
fn copies_of_a_lasting_step_do_not_stack_and_the_one_that_ends_later_stays() {
    let mut bout = bout(
        "[actions.main]
        steps = [
          { kind = 'spawn', what = 'dart', on_hit = { action = 'chill', with = { to = 0.75, time = '200ms' } } },
          { kind = 'spawn', what = 'dart', on_hit = { action = 'chill', with = { to = 0.5, time = '400ms' } } },
          { kind = 'spawn', what = 'dart', on_hit = 'chill' },
        ]
        [actions.chill]
        parameters = { to = 0.25, time = 0.1 }
        steps = [{ kind = 'stat', stat = 'speed', multiply = '$to', for = '$time' }]",
    );
    bout.play("#");
    let (abilities, mut victim, mut suffered) =
        (&bout.content.abilities, Unit::default(), Actions::default());
    bout.unit.hits.iter().for_each(|&hit| suffered.start(hit, abilities, Tick(0), &mut victim));
    let speeds = [0, 1, 2, 3, 4].map(|tick| {
        suffered.step(abilities, Tick(tick), &mut victim);
        Modifiers::of(abilities, &[]).with(&suffered).stat(Stat::Speed, 8.0)
    });
    assert_eq!(speeds, [4.0, 4.0, 4.0, 4.0, 8.0]);
}

#[test]
fn lasting_steps_stack_if_they_are_written_apart_or_name_different_stats() {
    let mut bout = bout(
        "[actions.main]
        steps = [
          { kind = 'run', action = 'double', repeat = 3 },
          { kind = 'run', action = 'double', with = { stat = 'armour' } },
          { kind = 'stat', stat = 'speed', multiply = 2, for = 1 },
        ]
        [actions.double]
        parameters = { stat = 'speed' }
        steps = [{ kind = 'stat', stat = '$stat', multiply = 2, for = 1 }]",
    );
    bout.play("#");
    assert_eq!([Stat::Speed, Stat::Armour].map(|stat| bout.stat(stat, 1.0)), [4.0, 2.0]);
}

#[test]
fn seventh_wait_takes_the_place_of_the_one_that_would_end_first() {
    let mut bout = bout("actions.main.steps = [{ kind = 'wait', time = 2 }, { kind = 'heal', amount = 1 }]");
    bout.play(&"#.".repeat(7));
    bout.play(&".".repeat(8));
    assert_eq!(bout.log(), "");
    bout.play(&".".repeat(20));
    assert_eq!(bout.unit.log.len(), 6);
}

#[test]
fn parameter_inside_an_argument_is_the_callers() {
    let mut bout = bout(
        "[actions.main]
        parameters = { when = 'has_target', share = 0.9 }
        steps = [
          { kind = 'run', action = 'mend', with = { when = { not = '$when' }, share = 0 } },
          { kind = 'run', action = 'mend', with = { when = { all = [{ kind = 'health_below', share = '$share' }] } } },
        ]
        [actions.mend]
        parameters = { when = 'on_ground', share = 0.1 }
        steps = [{ kind = 'heal', amount = '$share', if = { any = ['$when'] } }]",
    );
    bout.unit.wounds = 0.5;
    bout.play("#");
    assert_eq!(bout.log(), "heal 0, heal 0.1");
}
