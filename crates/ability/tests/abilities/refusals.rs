use crate::dojo::load;

fn refusals(file: &str) -> Vec<String> {
    let error = load(&[("move", file)]).err().expect("the file was accepted");
    error.to_string().lines().map(|line| line.replace("abilities/move.toml:", "")).collect()
}

#[track_caller]
fn assert_refused(file: &str, line: usize, cause: &str) {
    let refusals = refusals(file);
    let is_right = |refusal: &String| refusal.starts_with(&format!("{line}:")) && refusal.contains(cause);
    assert!(matches!(&refusals[..], [only] if is_right(only)), "{refusals:#?}");
}

#[test]
fn every_fault_is_listed_at_once_with_its_line() {
    let file = "start = 'ready'
[states.ready]
exits = [{ on = 'press', to = 'actve' }]
[states.active]
components = [
  { kind = 'sheild' },
  { kind = 'heal', amont = 3 },
]
exits = [{ on = 'after', time = '-2s', to = 'ready' }]";
    let expected = [
        "3:31: `states.ready.exits[0].to` is the unknown state \"actve\": did you mean `active`?",
        "6:12: `states.active.components[0].kind` is the unknown kind \"sheild\": did you mean `shield`?",
        "7:28: `states.active.components[1].amont` is an unknown key: did you mean `amount`?",
        "9:33: `states.active.exits[0].time` is \"-2s\", but a time cannot be negative",
    ];
    assert_eq!(refusals(file), expected);
}

#[test]
fn bar_is_not_blamed_for_a_fault_in_its_exit() {
    let file =
        "[states.a]\nhud = [{ kind = 'bar', label = 'x' }]\nexits = [{ on = 'after', time = 1, to = 'b' }]";
    assert_refused(file, 3, "is the unknown state");
}

#[test]
fn unreachable_state_is_refused() {
    assert_refused("start = 'a'\n[states.a]\n[states.b]", 3, "is unreachable: no exits lead to it from `a`");
}

#[test]
fn loop_that_takes_no_time_is_refused() {
    let ring = |first: &str, second: &str, timer: &str| {
        format!(
            "start = 'a'\ntimers.t = 1\n[states.a]\ntimer = 't'\nexits = [{{ to = 'b', {first} }}]\n\
             [states.b]\n{timer}\nexits = [{{ to = 'a', {second} }}]"
        )
    };
    for (first, timer) in
        [("on = 'release'", ""), ("on = 'after', time = 0", ""), ("on = 'timer'", "timer = 't'")]
    {
        assert_refused(&ring(first, "on = 'now'", timer), 3, "a loop that takes no time, a → b → a");
    }
    for first in ["on = 'press'", "on = 'after', time = '1ms'", "on = 'timer'"] {
        assert!(load(&[("move", &ring(first, "on = 'now'", ""))]).is_ok(), "{first}");
    }
}

#[test]
fn actions_that_call_each_other_without_end_are_refused() {
    let file = "actions.a.steps = [{ kind = 'run', action = 'b' }]
actions.b.steps = [{ kind = 'wait', time = 1 }, { kind = 'spawn', what = 'dart', on_hit = 'a' }]";
    let refusals = refusals(file);
    assert!(
        refusals[0].starts_with("1:") && refusals[0].ends_with("without end: b → a → b"),
        "{refusals:#?}"
    );
}

#[test]
fn actions_that_multiply_past_the_limit_are_refused() {
    let layer =
        |n: u32| format!("actions.a{n}.steps = [{{ kind = 'run', action = 'a{}', repeat = 64 }}]\n", n + 1);
    let file: String = (0..12).map(layer).chain(["actions.a12.steps = []".to_owned()]).collect();
    assert!(matches!(&refusals(&file)[..], [only] if only.contains("past 16000 steps")));
}

#[test]
fn wrong_argument_is_refused_where_it_is_given() {
    let action =
        "actions.a = { parameters = { power = 1 }, steps = [{ kind = 'heal', amount = '$power' }] }\n";
    let call =
        |with| format!("{action}states.on.components = [{{ kind = 'run', action = 'a', with = {with} }}]");
    assert_refused(&call("{ power = -1 }"), 2, "is -1, but must be a number from 0");
    assert_refused(&call("{ powr = 1 }"), 2, "is no parameter of `a`: did you mean `power`?");
    assert_refused(&action.replace("$power", "$pwoer"), 1, "names no parameter: did you mean `power`?");
}

#[test]
fn block_that_lacks_what_it_needs_is_refused() {
    let cases = [
        ("states.a.exits = [{ on = 'press', to = 'a', spend = true }]", "has no `[charges]`"),
        ("states.a.exits = [{ on = 'timer', to = 'a' }, 3]", "names none with `timer`"),
        ("states.a.exits = [{ on = 'after', to = 'a' }]", "lacks the key `time`"),
        ("states.a.hud = [{ kind = 'bar', label = 'x' }]", "needs a state with a `timer`"),
        ("states.a.components = [{ kind = 'hide', every = 1 }]", "does not suit a component that lasts"),
        ("states.a.components = [{ kind = 'hide', if = 'health_below' }]", "lacks the key `share`"),
        ("states.a.components = [{ kind = 'stat', stat = 'Speed', add = 1 }]", "did you mean `speed`?"),
        ("states.a.components = [{ kind = 'heal', amount = 1, every = '1,5s' }]", "must be a time, such as"),
        ("states.a.components = [{ kind = 'stat', stat = 'speed' }]", "does nothing"),
        ("states.a.exits = [{ to = 'b', on = 'pres' }]", "unknown state"),
        ("actions.a.steps = [{ kind = 'hide' }]", "it needs `for`"),
        ("states = { a = {}, b = {} }", "lacks the key `start`"),
        ("states = {}", "needs a state"),
        ("", "lacks the key `states`"),
    ];
    for (file, cause) in cases {
        assert!(refusals(file)[0].contains(cause), "{file}: {:#?}", refusals(file));
    }
}

#[test]
fn two_files_cannot_share_an_actions_name() {
    let error = load(&[("a", "actions.x.steps = []"), ("b", "actions.x.steps = []")]).err().unwrap();
    assert!(
        error.to_string().starts_with("abilities/b.toml:1:9: `actions.x` has the name of an action in `a`"),
        "{error}"
    );
}

#[test]
fn what_a_hit_cannot_do_is_refused() {
    let link = |from: u32| {
        format!("actions.a{from}.steps = [{{ kind = 'spawn', what = 'dart', on_hit = 'a{}' }}]\n", from + 1)
    };
    let chain: String = (0..3).map(link).collect();
    assert_refused(&format!("{chain}actions.a3.steps = []"), 3, "follows more than 2 hits in a row");
    assert_refused(
        &format!("{}actions.a1.steps = [{{ kind = 'teleport' }}]", link(0)),
        2,
        "cannot run on a hit",
    );
}

#[test]
fn conditions_that_multiply_through_parameters_are_refused() {
    let layer = |n: u32| {
        let with = format!("{{ when = {{ all = [{}] }} }}", ["'$when'"; 30].join(", "));
        let step = format!("{{ kind = 'run', action = 'a{}', with = {with}, if = '$when' }}", n + 1);
        format!("actions.a{n} = {{ parameters.when = 'on_ground', steps = [{step}] }}\n")
    };
    let file: String =
        (0..12).map(layer).chain(["actions.a12 = { parameters.when = 0, steps = [] }".into()]).collect();
    assert!(matches!(&refusals(&file)[..], [only] if only.contains("past 16000 steps")));
}
