//! What Prometheus and a collector of logs get from the server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use matchlock_api::admin::BanPlayer;
use serde_json::Value;

use crate::player::Player;
use crate::terminal::{ADMIN_TOKEN, Finished, SERVE, Terminal, until};

fn promtool(metrics: &str) -> Finished {
    let mut command = Command::new("promtool");
    command.args(["check", "metrics"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("promtool is installed, as by scripts/setup");
    child.stdin.take().unwrap().write_all(metrics.as_bytes()).unwrap();
    child.into()
}

#[test]
fn promtool_accepts_the_metrics_and_every_tick_is_in_the_histogram() {
    let terminal = Terminal::new().with("MATCHLOCK_ADMIN_TOKEN", ADMIN_TOKEN);
    let server = terminal.serve(SERVE);
    Player::new(&server).queue().unwrap();
    until("ticks ran", || (server.metric("ticks_total", ADMIN_TOKEN) > 5).then_some(()));

    let (_, metrics) = server.get("/metrics", ADMIN_TOKEN);
    promtool(&metrics).succeeded();
    promtool(&metrics.replace("busy_seconds", "busy_microseconds")).failed(3, "use base unit");
    let value = |name: &str| -> f64 {
        let prefix = format!("matchlock_{name} ");
        metrics.lines().find_map(|line| line.strip_prefix(&prefix)?.parse().ok()).expect(name)
    };
    assert_eq!(value(r#"tick_duration_seconds_bucket{le="+Inf"}"#), value("ticks_total"));
    assert!(value("tick_duration_seconds_sum") > 0.0 && value("tick_overruns_total") <= value("ticks_total"));
}

#[test]
fn each_line_of_a_json_log_is_an_object_and_names_its_match_and_player() {
    let terminal = Terminal::for_skirmishes();
    let mut server = terminal.serve(&format!("{SERVE} --log-format json"));
    let player = Player::new(&server);
    let record = player.fight_until_paid();
    let ban = BanPlayer { id: player.id.clone(), reason: "cheating".into(), ..BanPlayer::default() };
    Player::admin(&server).call(&ban);

    let mut story = Vec::new();
    for line in BufReader::new(server.child.stderr.as_mut().unwrap()).lines().map(Result::unwrap) {
        let entry: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("this is not JSON: {line}"));
        assert!(entry["timestamp"].is_string() && entry["level"].is_string(), "{line}");
        let (message, is_theirs) = (entry["message"].as_str().unwrap(), entry["player_id"] == *player.id);
        if entry["match_id"] == *record.id {
            story.push((message.to_owned(), is_theirs));
        } else if message == "player banned" && is_theirs {
            break;
        }
    }
    story.sort();
    let expected =
        [("match finished", false), ("match opened", false), ("seat settled", true), ("ticket issued", true)];
    assert_eq!(story, expected.map(|(message, is_theirs)| (message.to_owned(), is_theirs)));
    terminal.run("serve --log-format xml").failed(2, "give `text` or `json`");
}
