//! Games that are only content.

use std::fs;

use serde_json::Value;

use crate::terminal::{SERVE, Terminal};

const GAME: &str = "name = 'nim'\n\n[[modes]]\nname = 'duel'\nteams = [1, 1]\ntime_limit = 60\n";

fn with_game(folder: &str, text: &str) -> Terminal {
    let terminal = Terminal::new();
    fs::create_dir_all(terminal.path(folder).join("services")).unwrap();
    terminal.write(&format!("{folder}/game.toml"), text);
    terminal
}

#[test]
fn each_fault_of_such_a_game_has_its_file_and_line() {
    let cases = [
        ("'nim'", "'Mechs'", "game.toml:1:8: `name` must be 1 to 32 lower-case"),
        ("'nim'", "'mechs'", "game.toml:1:8: `name` is `mechs`, as another's is"),
        ("[1, 1]", "[1, 0]", "game.toml:5:9: `modes[0].teams` must give each team a seat"),
        ("60", "nan", "game.toml:6:14: `modes[0].time_limit`"),
        ("time_limit", "timelimit", "did you mean `time_limit`?"),
    ];
    for (right, wrong, words) in cases {
        with_game("nim", &GAME.replace(right, wrong)).run("content check nim").failed(1, words);
    }
    let terminal = with_game("nim", GAME);
    assert!(terminal.run("content check nim").succeeded().contains("sound content for nim"));
    terminal.write("nim/services/matchmaking.toml", "[[queues]]\nid = 'a'\nname = 'A'\nmode = 'dual'\n");
    terminal.run("content check nim").failed(1, "matchmaking.toml:4:8: `queues[0].mode` cannot be `dual`");
}

#[test]
fn it_is_the_default_game_only_if_it_has_the_folder_to_itself() {
    let terminal = with_game("all/nim", GAME);
    for (folder, expected) in [("all/nim", ["nim", "mechs", "brawl"]), ("all", ["mechs", "brawl", "nim"])] {
        let server = terminal.serve(&format!("{SERVE} --content {folder}"));
        let listed: Value = serde_json::from_str(&server.get("/v1/games", "").1).unwrap();
        assert_eq!([0, 1, 2].map(|index| &listed["games"][index]["name"]), expected);
    }
    assert!(terminal.path("matchlock-data/host-token").is_file());
}

#[test]
fn a_reload_cannot_take_a_game_away() {
    let terminal = with_game("nim", GAME);
    let mut server = terminal.serve(&format!("{SERVE} --content nim"));
    terminal.write("nim/game.toml", &GAME.replace("'nim'", "'sticks'"));
    server.await_log("the game `nim` is gone");
    assert_eq!(server.get("/v1/services?game=nim", "").0, 200);
}

#[test]
fn hosts_cannot_share_the_admin_token() {
    let terminal = Terminal::new().with("MATCHLOCK_ADMIN_TOKEN", "same").with("MATCHLOCK_HOST_TOKEN", "same");
    terminal.run(SERVE).failed(1, "the host token is the admin token");
}
