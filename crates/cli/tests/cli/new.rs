//! `new`, and a view that is worked on while the server runs. `scripts/test template` builds and plays such a game.

use std::fs;

use serde_json::Value;

use crate::terminal::{SERVE, Server, Terminal};

fn read(terminal: &Terminal, name: &str) -> String {
    fs::read_to_string(terminal.path(name)).unwrap()
}

#[test]
fn a_new_game_is_named_after_its_folder_and_has_under_a_hundred_lines_of_rules() {
    let terminal = Terminal::new();
    assert!(terminal.run("new games/Space_Tag").succeeded().contains("cd games/Space_Tag"));

    let [rules, main, view] = ["src/lib.rs", "src/main.rs", "view/view.js"]
        .map(|name| read(&terminal, &format!("games/Space_Tag/{name}")));
    assert!(
        rules.contains("\"space-tag\"") && main.contains("space_tag::Rules") && view.contains("'Space Tag'")
    );
    assert!(rules.lines().count() < 100);
}

#[test]
fn a_new_game_depends_on_the_matchlock_that_is_named() {
    let terminal = Terminal::new();
    let sources = [
        ("https://example.com/matchlock#1a2b", r#"git = "https://example.com/matchlock", rev = "1a2b""#),
        ("ssh://git@example.com/matchlock", r#"git = "ssh://git@example.com/matchlock""#),
        ("1.2.0-beta.1", r#"version = "1.2.0-beta.1""#),
    ];
    for (index, (from, keys)) in sources.into_iter().enumerate() {
        terminal.run(&format!("new {index} --name tag --from {from}")).succeeded();
        let manifest = read(&terminal, &format!("{index}/Cargo.toml"));
        assert!(manifest.contains(&format!("matchlock = {{ {keys} }}")), "{manifest}");
        assert!(manifest.contains(&format!("matchlock-build = {{ {keys}, optional")), "{manifest}");
    }
    terminal.run("new tag --from elsewhere").failed(1, "no checkout of Matchlock");
}

#[test]
fn new_writes_nothing_where_it_is_refused() {
    let terminal = Terminal::new();
    terminal.write("tag/README.md", "Mine");
    terminal.run("new tag").failed(1, "README.md is there already");
    assert_eq!(read(&terminal, "tag/README.md"), "Mine");

    terminal.write("chase/view", "A file, where a folder is needed");
    terminal.run("new chase").failed(1, "cannot write");
    assert!(!terminal.path("tag/Cargo.toml").exists() && !terminal.path("chase/Cargo.toml").exists());

    for (folder, cause) in
        [("2048", "begin with a letter"), ("match", "uses that word"), ("café", "only a to z")]
    {
        terminal.run(&format!("new {folder}")).failed(1, cause);
        assert!(!terminal.path(folder).exists());
    }
}

fn first_game(server: &Server) -> Value {
    serde_json::from_str::<Value>(&server.get("/v1/games", "").1).unwrap()["games"][0].take()
}

#[test]
fn a_saved_view_is_served_at_a_new_address_and_a_missing_one_changes_nothing() {
    let terminal = Terminal::new();
    terminal.write("view/view.js", "first");
    terminal.write("view/mechs/big tree.txt", "tree");
    terminal.write("view/.env", "secret");
    let mut server = terminal.serve(&format!("{SERVE} --view view --data view/data"));
    let file = |server: &Server, name| {
        server.get(&format!("{}/{name}", first_game(server)["bundle"].as_str().unwrap()), "")
    };
    let first = first_game(&server);
    assert_eq!(file(&server, "mechs/big%20tree.txt"), (200, "tree".into()));
    assert_eq!(file(&server, ".env").0, 404);

    terminal.write("view/view.js", "second");
    server.await_log("new content");
    let second = first_game(&server);
    assert!(second["bundle"] != first["bundle"] && second["draft"] != first["draft"]);
    assert_eq!(file(&server, "view.js").1, "second");
    assert_eq!(file(&server, "data/admin-token").0, 404);

    fs::remove_file(terminal.path("view/view.js")).unwrap();
    server.await_log("there is no view.js");
    assert_eq!(first_game(&server), second);
}
