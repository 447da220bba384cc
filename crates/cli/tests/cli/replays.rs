//! `replay`, on matches that `simulate` records.

use std::fs;

use serde_json::Value;

use crate::terminal::Terminal;

fn with_replay() -> Terminal {
    let terminal = Terminal::new();
    terminal.run("simulate --seed 1 --seconds 10 --rtt 100 --record one.replay").succeeded();
    terminal
}

#[test]
fn a_recorded_match_is_described_dumped_and_verified() {
    let terminal = with_replay();
    let info = terminal.run("replay info one.replay --json").json();
    assert!(info["ticks"] == 300 && info["seconds"] == 10.0 && info["complete"] == true, "{info}");
    assert_eq!(info["players"].as_array().unwrap().len(), 12);
    assert!(terminal.run("replay verify one.replay").succeeded().contains("the same match"));

    let dump = terminal.run("replay dump one.replay --from 200 --to 202 --entity mechs#3").succeeded();
    let lines: Vec<Value> = dump.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 3);
    assert_eq!(lines[1]["entity"], terminal.run("replay state one.replay --tick 201").json()["mechs"][2]);
    assert_eq!(
        terminal.run("replay dump one.replay --to 150 --kind input,result").succeeded().lines().count(),
        13
    );
    terminal.run("replay state one.replay --tick 9").failed(1, "its ticks run from 150 to 450");
    terminal.run("replay dump one.replay --entity tanks").failed(2, "\"mechs\"");
}

#[test]
fn diff_names_the_first_tick_and_field() {
    let terminal = with_replay();
    terminal.run("simulate --seed 2 --seconds 1 --record two.replay").succeeded();
    terminal.run("replay diff one.replay one.replay").succeeded();
    terminal.run("replay diff one.replay two.replay").failed(1, "on tick 150, inputs[0].view_lag is ");
}

#[test]
fn a_cut_file_is_read_as_far_as_it_goes_and_a_foreign_one_is_refused() {
    let terminal = with_replay();
    let bytes = fs::read(terminal.path("one.replay")).unwrap();
    fs::write(terminal.path("cut.replay"), &bytes[..bytes.len() - 1000]).unwrap();
    let info = terminal.run("replay info cut.replay --json").json();
    assert!(info["ticks"] == 239 && info["complete"] == false && info["damage"][0].is_object(), "{info}");
    terminal.run("replay verify cut.replay").failed(1, "it is the same up to tick 389, but");
    terminal.run("replay diff one.replay cut.replay").failed(1, "tick 390 is not in cut.replay");

    terminal.write("notes.txt", "Dear diary");
    terminal.run("replay info notes.txt").failed(1, "notes.txt: this is not a Matchlock replay");
    terminal.run("simulate --seconds 1 --record absent/x.replay").failed(1, "absent/x.replay: cannot write");
}
