use std::time::Duration;

use matchlock_ability::{Script, json_schema};

use crate::dojo::{Dojo, load};

const HOP: &str = "
    start = 'ready'
    charges = { max = 1, recharge = 2 }
    states.ready.exits = [{ on = 'press', to = 'air', spend = true, if = { not = { kind = 'above', height = 2 } } }]
    states.air.components = [{ kind = 'impulse', up = 4 }, { kind = 'sound', name = 'whoosh' }, { kind = 'hide' }]
    states.air.exits = [{ on = 'landing', to = 'ready' }, { on = 'after', time = '5s', to = 'ready' }]";

#[test]
fn diagram_has_every_state_and_exit() {
    let content = load(&[("hop", HOP)]).unwrap();
    let expected = "stateDiagram-v2
    state \"ready\" as s0
    state \"air\" as s1
    [*] --> s0
    s0 --> s1: press if not above 2, for a charge
    s1 --> s0: landing
    s1 --> s0: after 5s
";
    assert_eq!(content.abilities.mermaid(content.abilities.find("hop").unwrap()), expected);
}

#[test]
fn timeline_has_every_exit_act_and_idle_press() {
    let (content, seconds) = (load(&[("hop", HOP)]).unwrap(), Duration::from_secs_f64);
    let (presses, interrupts) = (vec![seconds(0.5), seconds(2.0)], Vec::new());
    let script = Script {
        presses,
        interrupts,
        hold: seconds(0.0),
        flight: seconds(1.0),
        health: 1.0,
        has_target: false,
    };
    let expected = "    time   tick  state  cause, and what acts
   0.00s      0  ready  start
   0.50s      5  air    press if not above 2, for a charge
   0.50s      5  air      impulse: 0 forward, 4 up
   0.50s      5  air      sound: whoosh
   0.50s      5  air      lasting: hide
   0.50s      5  air      charges: 0
   1.50s     15  ready  landing
   1.50s     15  ready    lasting: nothing
   2.00s     20  ready  press, which opens no exit
   2.50s     25  ready    charges: 1";
    assert_eq!(
        content.abilities.trace(content.abilities.find("hop").unwrap(), &script).to_string(),
        expected
    );
}

#[test]
fn timeline_of_a_set_length_has_the_charges_and_what_actions_hold() {
    let blink = "
        start = 'ready'
        charges = { max = 2, recharge = 5 }
        states.ready.exits = [{ on = 'press', to = 'gone', spend = true }]
        states.gone = { components = [{ kind = 'run', action = 'fade' }], exits = [{ on = 'now', to = 'ready' }] }
        actions.fade.steps = [{ kind = 'hide', for = 1 }]";
    let (abilities, seconds) = (&load(&[("blink", blink)]).unwrap().abilities, Duration::from_secs);
    let (presses, interrupts, hold, flight) = (vec![seconds(1)], Vec::new(), seconds(0), seconds(1));
    let script = Script { presses, interrupts, hold, flight, health: 1.0, has_target: false };
    let timeline =
        serde_json::json!(abilities.trace_for(abilities.find("blink").unwrap(), &script, seconds(4)));
    let entries = timeline["entries"].as_array().unwrap().iter().skip(3);
    let seen: Vec<_> = entries.map(|it| format!("{} {} {}", it["tick"], it["what"], it["charges"])).collect();
    assert_eq!(seen, [r#"10 "  lasting: hide" 2"#, r#"10 "  charges: 1" 1"#, r#"20 "  lasting: nothing" 1"#]);
}

#[test]
fn schema_describes_the_games_own_kinds_by_what_they_read() {
    let schema = json_schema::<Dojo>();
    let kind = |sort: &str, tag: &str, name: &str| {
        let mut variants = schema["$defs"][sort]["anyOf"].as_array().unwrap().iter();
        variants.find(|variant| variant["properties"][tag]["const"] == name).unwrap().clone()
    };
    assert_eq!(kind("component", "kind", "shout")["required"], serde_json::json!(["kind", "word"]));
    assert_eq!(kind("condition", "kind", "above")["properties"]["height"]["anyOf"][0]["maximum"], 99.0);
    assert_eq!(kind("exit", "on", "summit")["properties"]["on"]["description"], "At the top.");
    assert_eq!(kind("step", "kind", "stat")["properties"]["stat"]["anyOf"][0]["enum"][1], "armour");
}
