//! `content build`, `publish`, `rollback` and `history`, and `locale check`.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::{fs, thread};

use matchlock_api::boot::GetBoot;
use matchlock_api::editing::{GetSources, PublishEdit};
use matchlock_api::releases::Release;
use matchlock_api::replays::SearchReplays;
use serde_json::json;

use crate::player::Player;
use crate::terminal::{Finished, SERVE, Server, Terminal, until};

fn release_of(server: &Server) -> Release {
    Player::new(server).call(&GetBoot::default()).release
}

fn edit(terminal: &Terminal, name: &str, from: &str, to: &str) {
    let text = fs::read_to_string(terminal.path(name)).unwrap();
    assert!(text.contains(from), "{name} has no {from}");
    terminal.write(name, &text.replacen(from, to, 1));
}

#[test]
fn a_publish_shows_its_changes_is_played_by_real_clients_and_rolls_back() {
    let terminal = Terminal::for_skirmishes();
    let server = terminal.serve(SERVE);
    let (before, run) =
        (release_of(&server), |call| terminal.run(&format!("{call} --server {}", server.address)));
    terminal.copy_content("next", |rules| rules.replace("team_size = 6", "team_size = 1"));
    terminal.write("next/locales/en.po", "msgid \"Prize\"\nmsgstr \"Price\"\n");
    let tried = run("content publish next --dry-run").succeeded();
    assert!(
        tried.contains("~ balance.rules.team_size: 2 -> 1\n")
            && tried.contains(r#"+ texts.en: {"Prize":"Price"}"#)
    );
    assert_eq!(release_of(&server), before);

    let published = run("content publish next --versions 1.. --note Duels --json").json();
    assert_eq!(published["release"], release_of(&server).id);
    assert_eq!(run("bots --players 2 --json").json()["results"], 2);
    let played =
        until("the match is listed", || Player::admin(&server).call(&SearchReplays::default()).replays.pop());
    assert_eq!((played.seats, played.release), (2, release_of(&server).id));
    assert!(run("content publish next --versions 1..").succeeded().contains("already"));
    assert!(run("content rollback").succeeded().contains("~ balance.rules.team_size: 1 -> 2\n"));
    assert_eq!(release_of(&server), before);
    assert!(run("content history").succeeded().ends_with("live, for versions from 1, rolled back  Duels\n"));
    run("content rollback").failed(1, "no publication to take back");

    run("content publish next --channel test").succeeded();
    assert!(server.get("/v1/games", "").1.contains("mechs@test") && release_of(&server) == before);
    assert!(run("content rollback --channel test --all").succeeded().ends_with("the test realm is closed\n"));
    edit(&terminal, "next/rules.toml", "team_size = 1", "team_size = 'one'");
    run("content publish next").failed(1, "rules.toml:");
    run("content publish next --versions 3..1").failed(2, "3..5");
}

#[test]
fn a_publish_that_is_killed_half_way_changes_nothing_and_the_next_goes_on_from_there() {
    const HALF: u64 = 300_000;
    let terminal = Terminal::for_skirmishes();
    let server = terminal.serve(SERVE);
    let before = release_of(&server);
    terminal.copy_content("next", |rules| rules);
    for number in 0..6 {
        terminal.write(&format!("next/packs/{number}.txt"), &number.to_string().repeat(100_000));
    }
    let relay = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut publisher =
        terminal.start(&format!("content publish next --server {}", relay.local_addr().unwrap()));
    let (near, far) = (relay.accept().unwrap().0, TcpStream::connect(&server.address).unwrap());
    let (mut replies, mut back) = (far.try_clone().unwrap(), near.try_clone().unwrap());
    thread::spawn(move || io::copy(&mut replies, &mut back));
    assert_eq!(io::copy(&mut (&near).take(HALF), &mut &far).unwrap(), HALF);
    publisher.kill().unwrap();
    assert_eq!((Finished::from(publisher).status, release_of(&server)), (None, before.clone()));

    drop(server);
    let server = terminal.serve(SERVE);
    assert_eq!(release_of(&server), before);
    let again = terminal.run(&format!("content publish next --server {}", server.address));
    let counts: Vec<usize> = again.errors.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(counts[..], [sent, all] if sent >= 4 && sent < all), "{}", again.errors);
    assert!(again.status == Some(0) && release_of(&server).packs.is_some());
}

#[test]
fn edited_files_that_are_brought_back_to_the_folder_make_the_same_release() {
    let terminal = Terminal::for_skirmishes();
    let server = terminal.serve(SERVE);
    let (admin, edited) =
        (Player::admin(&server), GetSources { edited: Some(true), ..GetSources::default() });
    terminal.copy_content("next", |rules| rules);
    let publish = || terminal.run(&format!("content publish next --server {}", server.address)).succeeded();
    publish();
    let edit = json!({
        "base": release_of(&server).id,
        "values": [{ "file": "rules.toml", "keys": ["team_size"], "value": 3 }],
        "texts": [{ "language": "es", "key": "Prize", "translation": "Premio" }],
    });
    let published = admin.call(&PublishEdit { edit: serde_json::from_value(edit).unwrap(), note: None });
    assert_eq!(published.changes[0].path, "balance.rules.team_size");
    for file in admin.call(&edited).files {
        terminal.write(&format!("next/{}", file.path), &file.text.unwrap());
    }
    assert!(publish().contains("already"));
    assert_eq!(admin.call(&edited).files, []);
}

#[test]
fn a_sheet_as_a_spreadsheet_saves_it_gives_the_same_release() {
    let terminal = Terminal::new();
    terminal.copy_content("sheet", |rules| rules);
    fs::remove_file(terminal.path("sheet/services/flags.toml")).unwrap();
    let build = |bytes: &[u8]| {
        fs::write(terminal.path("sheet/services/flags.csv"), bytes).unwrap();
        terminal.run("content build sheet --json")
    };
    let clean = build(b"id,description,value\nshake,Of the camera,0.5\nglow,Of a beacon,1.25\n").json();
    let saved = "\u{feff}Our flags;;\r\n;;\r\nID;Description;Value\r\nshake;Of the camera;0,5\r\n\r\nglow;Of a beacon;1,25\r\n";
    assert_eq!(build(saved.as_bytes()).json(), clean);
    assert_eq!(build(&Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes))).json(), clean);
    assert_ne!(build(saved.replace("0,5", "0,6").as_bytes()).json()["release"], clean["release"]);
    assert!(terminal.path("matchlock-release/v1/files").join(clean["manifest"].as_str().unwrap()).is_file());
    build(b"id;value\nshake;1,234\n").failed(1, "flags.csv: row 2, column B");
}

#[test]
fn a_translation_is_counted_as_gettext_counts_it() {
    let terminal = Terminal::new();
    let entries = "msgid \"One\"\nmsgstr \"Uno\"\n\n#, fuzzy\nmsgid \"Two\"\nmsgstr \"Dos\"\n\nmsgid \"Three\"\nmsgstr \"\"\n";
    terminal.write("es.po", entries);
    let report = terminal.run("locale check es.po --json").json();
    assert_eq!(json!([report["translated"], report["fuzzy"], report["untranslated"]]), json!([1, 1, 1]));
}
