use matchlock_core::math::Vec3;

use crate::dojo::{Bout, Own, Stat};

#[test]
fn one_state_alone_is_an_ability() {
    let mut bout =
        Bout::new("states.on.components = [{ kind = 'stat', stat = 'speed', add = 2 }, { kind = 'glow' }]");
    assert_eq!(bout.play(".#."), "ooo");
    assert_eq!(bout.stat(Stat::Speed, 10.0), 12.0);
    assert!(bout.machine.modifiers(&bout.content.abilities).components().eq([&Own::Glow]));
}

#[test]
fn exits_are_tried_in_order_and_a_press_opens_only_one() {
    let file = "
        start = 'ready'
        states.ready.exits = [{ on = 'press', to = 'armed' }]
        states.armed.exits = [{ on = 'press', to = 'fired' }, { on = 'after', time = 0.3, to = 'ready' }]
        states.fired.exits = [{ on = 'release', to = 'ready' }]";
    assert_eq!(Bout::new(file).play(".######."), "raaarrrr");
    assert_eq!(Bout::new(file).play("#..##."), "aaaffr");
}

#[test]
fn a_machine_waits_only_while_nothing_but_time_could_move_it() {
    let waits = |state: &str, ticks: u32| {
        let mut bout = Bout::new(&format!("start = 'a'\nstates.a = {{ {state} }}\nstates.b = {{}}"));
        bout.play(".");
        bout.machine.waits_until(&bout.content.abilities, bout.now + ticks)
    };
    let timed = "components = [{ kind = 'glow' }], exits = [{ on = 'after', time = 0.5, to = 'b' }]";
    assert!(waits(timed, 3) && !waits(timed, 4));
    assert!(!waits("exits = [{ on = 'press', to = 'b' }]", 1));
    for restless in ["{ kind = 'heal', amount = 1, every = 0.2 }", "{ kind = 'glow', if = 'on_ground' }"] {
        assert!(!waits(&timed.replace("{ kind = 'glow' }", restless), 3), "{restless}");
    }
}

#[test]
fn times_read_the_same_in_every_form() {
    for time in ["0.5", "'0.5'", "'0.5s'", "'500ms'", "'500 MS'"] {
        let file = format!(
            "start = 'a'\nstates.a.exits = [{{ on = 'after', time = {time}, to = 'b' }}]\n[states.b]"
        );
        assert_eq!(Bout::new(&file).play("......"), "aaaabb", "{time}");
    }
}

#[test]
fn state_that_takes_no_time_still_acts() {
    let mut bout = Bout::new(
        "start = 'ready'
        states.ready.exits = [{ on = 'press', to = 'marked' }]
        states.marked = { components = [{ kind = 'set_anchor' }], exits = [{ on = 'press', to = 'back' }] }
        states.back = { components = [{ kind = 'teleport' }], exits = [{ on = 'now', to = 'ready' }] }",
    );
    bout.unit.position = Vec3::X;
    bout.play("#.");
    bout.unit.position = Vec3::Z;
    assert_eq!((bout.play("#").as_str(), bout.unit.position), ("r", Vec3::X));
}

#[test]
fn landing_needs_a_flight_and_a_games_own_exit_is_asked() {
    let file = "
        start = 'ready'
        states.ready.exits = [{ on = 'press', to = 'flying', if = 'on_ground' }, { on = 'landing', to = 'down' }]
        states.flying.components = [{ kind = 'impulse', up = 5 }]
        states.flying.exits = [{ on = 'landing', to = 'down' }, { on = 'summit', to = 'top' }]
        states.down = {}
        states.top = {}";
    let mut bout = Bout::new(file);
    assert_eq!(bout.play("..#.."), "rrfff");
    for (height, state) in [(0.0, "d"), (60.0, "t")] {
        let mut bout = bout.clone();
        bout.unit.position.y = height;
        assert_eq!(bout.play("."), state);
    }
}

#[test]
fn guarded_component_starts_and_stops_with_its_condition() {
    let mut bout = Bout::new(
        "[states.on]
        components = [
          { kind = 'hide', if = { all = [{ kind = 'health_below', share = 0.5 }, { not = 'on_ground' }] } },
          { kind = 'shout', word = 'up', if = { any = ['has_target', { kind = 'above', height = 1 }] } },
        ]",
    );
    let mut at = |wounds, height| {
        (bout.unit.wounds, bout.unit.position.y) = (wounds, height);
        bout.play("..");
        (bout.machine.modifiers(&bout.content.abilities).is_hidden(), bout.log())
    };
    let seen = [at(0.9, 0.0), at(0.9, 2.0), at(0.1, 2.0), at(0.9, 0.5), at(0.0, 2.0)];
    let expected = [(false, ""), (true, "up"), (false, ""), (true, ""), (false, "up")];
    assert_eq!(seen, expected.map(|(hidden, log)| (hidden, log.to_owned())));
}

#[test]
fn repeating_component_acts_after_each_period_so_switching_gains_nothing() {
    let mut bout = Bout::new(
        "[states.on]
        components = [{ kind = 'heal', amount = 5, every = 0.3 }]
        exits = [{ on = 'press', to = 'on' }]",
    );
    bout.play(".......");
    assert_eq!(bout.log(), "heal 5, heal 5");
    bout.play("#.#.#.#.");
    assert_eq!(bout.log(), "");
}

#[test]
fn stats_add_then_multiply_and_the_lowest_set_wins() {
    let mut bout = Bout::new(
        "states.on.components = [
          { kind = 'stat', stat = 'speed', multiply = 2 }, { kind = 'stat', stat = 'speed', add = 1, multiply = 3 },
          { kind = 'stat', stat = 'armour', set = 4 }, { kind = 'stat', stat = 'armour', set = 6, add = 9 },
        ]",
    );
    bout.play(".");
    assert_eq!((bout.stat(Stat::Speed, 10.0), bout.stat(Stat::Armour, 1.0)), (66.0, 4.0));
}

#[test]
fn charges_come_back_one_at_a_time_and_not_in_a_paused_state() {
    let mut bout = Bout::new(
        "start = 'ready'
        charges = { max = 2, recharge = 0.5, paused_in = ['going'] }
        states.ready.exits = [{ on = 'press', to = 'going', spend = true }]
        states.going.exits = [{ on = 'after', time = 0.2, to = 'ready' }]",
    );
    let mut timeline = (String::new(), String::new());
    for button in "#..#..#.........".chars() {
        timeline.0 += &bout.play(&button.to_string());
        timeline.1 += &bout.machine.charges().to_string();
    }
    assert_eq!(timeline, ("ggrggrrrrrrrrrrr".to_owned(), "1110000001111122".to_owned()));
}

#[test]
fn states_share_one_timer_and_a_shield_its_capacity() {
    let mut bout = Bout::new(
        "start = 'ready'
        timers.stance = 0.6
        states.ready.exits = [{ on = 'press', to = 'shield' }]
        [states.shield]
        timer = 'stance'
        components = [{ kind = 'shield', share = 0.5, capacity = 70 }]
        exits = [{ on = 'timer', to = 'ready' }, { on = 'press', to = 'mend' }]
        [states.mend]
        timer = 'stance'
        exits = [{ on = 'timer', to = 'ready' }, { on = 'press', to = 'shield' }]",
    );
    let mut hit_after = |buttons| (bout.play(buttons), bout.machine.absorb(&bout.content.abilities, 100.0));
    let seen = ["#", ".#", ".#", "..", "#"].map(&mut hit_after);
    let expected = [("s", 50.0), ("sm", 100.0), ("ms", 80.0), ("sr", 100.0), ("s", 50.0)];
    assert_eq!(seen, expected.map(|(states, damage)| (states.to_owned(), damage)));
}

#[test]
fn interruption_stops_components_and_the_actions_under_way() {
    let mut bout = Bout::new(
        "start = 'ready'
        states.ready.exits = [{ on = 'press', to = 'casting' }]
        states.casting.components = [{ kind = 'stat', stat = 'speed', set = 0 }, { kind = 'run', action = 'late' }]
        states.casting.exits = [{ on = 'interrupt', to = 'ready' }]
        actions.late.steps = [{ kind = 'wait', time = 0.3 }, { kind = 'shout', word = 'now' }]",
    );
    bout.play("#.");
    bout.machine.interrupt();
    assert_eq!(bout.play("...."), "rrrr");
    assert_eq!((bout.stat(Stat::Speed, 7.0), bout.log().as_str()), (7.0, ""));
}

#[test]
fn bot_taps_while_its_states_condition_holds() {
    let mut bout = Bout::new("states.on.bot = { kind = 'health_below', share = 0.5 }");
    let presses = |bout: &Bout| bout.machine.bot_presses(&bout.content.abilities, &bout.unit);
    assert!(!presses(&bout));
    bout.unit.wounds = 0.6;
    assert!(presses(&bout));
    bout.play("#");
    assert!(!presses(&bout));
}

#[test]
fn first_state_acts_even_if_it_is_left_at_once() {
    let mut bout = Bout::new(
        "start = 'boot'
        states.boot = { components = [{ kind = 'heal', amount = 1 }], exits = [{ on = 'now', to = 'idle' }] }
        states.idle = {}",
    );
    assert_eq!((bout.play("..").as_str(), bout.log().as_str()), ("ii", "heal 1"));
}

#[test]
fn shield_without_a_capacity_uses_none_of_anothers() {
    let mut bout = Bout::new(
        "states.on.components = [{ kind = 'shield', share = 0.5 }, { kind = 'shield', capacity = 30 }]",
    );
    bout.play(".");
    assert_eq!(bout.machine.absorb(&bout.content.abilities, 100.0), 20.0);
}
