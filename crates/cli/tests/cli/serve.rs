//! Starting and stopping the server.

use std::fs;
use std::net::{Ipv4Addr, TcpListener};

use crate::terminal::Terminal;

#[test]
fn with_no_command_it_serves_and_keeps_its_admin_token() {
    let terminal = Terminal::new().with("MATCHLOCK_LISTEN", "localhost:0");
    let server = terminal.serve("");
    assert_eq!((server.get("/healthz", "").0, server.get("/readyz", "").0), (200, 200));
    assert!(server.get("/v1/games", "").1.contains(r#""name":"mechs""#));
    assert_eq!(server.get("/metrics", "a-guess").0, 401);

    let token = fs::read_to_string(terminal.path("matchlock-data/admin-token")).unwrap();
    drop(server);
    assert_eq!(terminal.serve("").metric("matches", token.trim()), 0);
}

#[test]
fn a_port_in_use_is_named_in_one_line() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = taken.local_addr().unwrap();
    let refusal = Terminal::new().run(&format!("serve --listen {address}"));
    refusal.failed(1, &format!("TCP port {} is already in use", address.port()));
    assert_eq!((refusal.errors.lines().count(), &*refusal.output), (1, ""));
}

#[test]
fn webtransport_is_offered_at_the_public_host_unless_it_is_off() {
    let terminal = Terminal::new().with("MATCHLOCK_LISTEN", "127.0.0.1:0");
    let offer = |call| terminal.serve(call).ticket()["webtransport"].clone();
    assert!(offer("serve")["url"].as_str().unwrap().starts_with("https://127.0.0.1:"));
    assert!(offer("serve --public-host ::1")["url"].as_str().unwrap().starts_with("https://[::1]:"));
    assert!(offer("serve --webtransport off").is_null());

    terminal.run("serve --public-host 192.0.2.7").failed(2, "add --listen-udp");
    terminal.run("serve --public-host https://example.com").failed(2, "with no scheme or port");
    terminal.run("serve --trusted-proxy nginx").failed(2, "give an IP address or a network");
}

#[test]
fn a_flag_wins_over_a_variable_and_a_variable_over_the_file() {
    let terminal = Terminal::new();
    terminal.write("etc/server.toml", "listen = '127.0.0.1:0'\ndata = 'from-file'\n");
    terminal.serve("serve --config etc/server.toml");
    assert!(terminal.path("etc/from-file").is_dir());

    let terminal =
        terminal.with("MATCHLOCK_CONFIG", "etc/server.toml").with("MATCHLOCK_DATA", "from-variable");
    terminal.serve("serve --data from-flag");
    assert!(terminal.path("from-flag").is_dir() && !terminal.path("from-variable").exists());
    terminal.serve("serve");
    assert!(terminal.path("from-variable").is_dir());
}

#[test]
fn content_from_a_folder_replaces_that_in_the_binary() {
    let terminal = Terminal::new();
    terminal.copy_content("small", |rules| rules.replace("team_size = 6", "team_size = 2"));
    let server = terminal.serve("serve --listen 127.0.0.1:0 --content small");
    assert!(server.get("/v1/games", "").1.contains("[2,2]"));
}

#[test]
fn what_it_cannot_start_with_is_named() {
    let terminal = Terminal::new().with("MATCHLOCK_LISTEN", "127.0.0.1:0");
    terminal.write("server.toml", "# Settings\nthreds = 2\n");
    terminal.copy_content("broken", |rules| format!("\nspeed =\n{rules}"));
    terminal.run("serve --config server.toml").failed(1, "server.toml:2: `threds`: there is no such key");
    terminal.run("serve --config absent.toml").failed(1, "absent.toml: cannot read the file");
    terminal.run("serve --content broken").failed(1, "rules.toml:2:");
    terminal.run("serve --content absent").failed(1, "absent: there is no such folder");
    terminal.run("serve --data server.toml").failed(1, "choose another folder with --data");
    terminal.run("serve --threads 0").failed(2, "from 1 to 256");
    terminal.run("serve --listen 8080").failed(2, "such as 127.0.0.1:8080");
    terminal.with("MATCHLOCK_ADMIN_TOKEN", "two words").run("serve").failed(1, "MATCHLOCK_ADMIN_TOKEN: ");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_it_cleanly_and_its_players_are_told() {
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::terminal::Finished;

    for (signal, transport) in [(Signal::INT, "udp"), (Signal::TERM, "websocket")] {
        let terminal = Terminal::new().with("MATCHLOCK_ADMIN_TOKEN", "secret");
        let (mut server, began) = (terminal.serve("serve --listen 127.0.0.1:0"), Instant::now());
        let bots =
            terminal.start(&format!("bots --server {} --players 1 --transport {transport}", server.address));
        while server.metric("snapshots_sent_total", "secret") == 0 {
            assert!(began.elapsed() < Duration::from_secs(30), "the bot did not join");
        }
        kill_process(Pid::from_child(&server.child), signal).unwrap();
        assert!(server.child.wait().unwrap().success());
        Finished::from(bots).failed(1, "the server is shutting down");
    }
}
