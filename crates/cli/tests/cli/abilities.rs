//! `ability`, and content that changes while the server runs.

use crate::player::Player;
use crate::terminal::{SERVE, Server, Terminal};

const HOP: &str = "start = 'ready'
[states.ready]
exits = [{ on = 'press', to = 'flying' }]
[states.flying]
components = [{ kind = 'run', action = 'thrust' }]
exits = [{ on = 'landing', to = 'ready' }]";

fn with_hop() -> Terminal {
    let terminal = Terminal::new();
    terminal.write("moves/Hop.TOML", HOP);
    terminal.write("moves/shared.toml", "actions.thrust.steps = [{ kind = 'impulse', up = 9 }]");
    terminal.write("moves/notes.toml", "this is no TOML");
    terminal
}

#[test]
fn check_lists_the_faults_of_every_file() {
    let terminal = with_hop();
    terminal.write(
        "a.toml",
        &HOP.replace("'flying' }", "'flyng' }").replace("'run', action = 'thrust'", "'hide'"),
    );
    let checked = terminal.run("ability check a.toml moves/Hop.TOML absent.toml");

    checked.failed(
        1,
        "a.toml:3:31: `states.ready.exits[0].to` is the unknown state \"flyng\": did you mean `flying`?",
    );
    checked.failed(1, "absent.toml: cannot read the file");
    assert_eq!(checked.output, "moves/Hop.TOML: sound\n");

    terminal.write("moves/copy.toml", "actions.thrust.steps = []");
    terminal.run("ability check moves/copy.toml").failed(1, "has the name of an action in `copy`");
}

#[test]
fn trace_diagram_and_schema_describe_an_ability() {
    let terminal = with_hop();
    let timeline = terminal.run("ability trace moves/Hop.TOML --press 0,500ms,3 --flight 1 --json").json();
    let entries = timeline["entries"].as_array().unwrap().iter();
    assert!(entries.filter(|entry| entry["what"] == "landing").map(|entry| &entry["tick"]).eq(&[30, 120]));

    assert!(terminal.run("ability diagram moves/Hop.TOML").succeeded().contains("s1 --> s0: landing"));
    assert_eq!(terminal.run("ability schema").json()["title"], "An ability of mechs");
    terminal.run("ability trace moves/shared.toml").failed(1, "it holds actions, and no states");
    terminal.run("ability trace moves/Hop.TOML --press -1").failed(2, "from 0 to 3600");
}

#[test]
fn saved_content_serves_the_next_match_and_a_broken_file_changes_nothing() {
    let terminal = Terminal::new();
    terminal.copy_content("content", |rules| rules);
    let mut server = terminal.serve(&format!("{SERVE} --content content --countdown 600"));
    let content_of_new_match = |server: &Server| {
        let player = Player::new(server);
        player.admission(&player.queue().unwrap()).unwrap().content
    };
    let first = content_of_new_match(&server);

    terminal.write("content/abilities/new.toml", "states.on.components = [{ kind = 'hyde' }]");
    server.await_log("new.toml:1:34");
    assert_eq!(content_of_new_match(&server), first);

    terminal.write("content/abilities/new.toml", "states.on.components = [{ kind = 'hide' }]");
    server.await_log("new content");
    assert_ne!(content_of_new_match(&server), first);
    assert_eq!(server.get(&first.path(), "").0, 200, "a running match has lost its content");
}

#[test]
fn the_manuals_ability_is_sound_after_each_step_and_bursts_twice() {
    let manual = include_str!("../../../../docs/abilities.md");
    let parts = manual.split("```toml\n").skip(1).filter_map(|part| part.split("```").next());
    let terminal = Terminal::new();
    parts.fold(String::new(), |file, step| {
        terminal.write("surge.toml", &(file.clone() + step));
        terminal.run("ability check surge.toml").succeeded();
        file + step
    });
    let timeline = terminal.run("ability trace surge.toml --press 1,2.5").succeeded();
    assert_eq!(timeline.matches("area_damage: 250").count(), 2, "{timeline}");
}
