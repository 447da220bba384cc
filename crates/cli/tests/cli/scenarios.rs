//! `scenario`, in virtual time. `web/tests/system/console-playtests.test.ts` plays the games' browser scenarios.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::terminal::{ADMIN_TOKEN, Finished, SERVE, Terminal};

/// Seat 0 hits seat 1 for 30 on the first tick, and then every 0.3 s until it dies on tick 82.
const DUEL: &str = r#"seconds = 4
[content]
rules.team_size = 1
map.bases.0.spawns = [[0, 0, 190]]
map.bases.1.spawns = [[0, 0, 160]]
mechs.medium.health = 300
weapons.beam.critical_chance = 0
[seats]
0.steps = [{ at = 0, hold = { triggers = [true] } }]
1.plays = "idle"
"#;

fn duel(expectations: &[&str]) -> String {
    DUEL.to_owned() + &String::from_iter(expectations.iter().map(|keys| format!("[[expect]]\n{keys}\n")))
}

fn read(terminal: &Terminal, name: &str) -> String {
    fs::read_to_string(terminal.path(name)).unwrap()
}

#[track_caller]
fn report_of_failure(run: &Finished) -> Value {
    run.failed(1, "did not pass");
    serde_json::from_str(&run.output).unwrap()
}

#[test]
fn both_games_pass_their_suites() {
    let terminal = Terminal::new();
    for game in ["mechs", "brawl"] {
        let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games").join(game).join("scenarios");
        for path in suite.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = format!("scenarios/{game}/{}", path.file_name().unwrap().display());
            terminal.write(&name, &fs::read_to_string(path).unwrap());
        }
    }
    let report = terminal.run("scenario run --only simulated --json").json();
    assert!(report["passed"].as_u64() >= Some(9) && report["failed"] == 0 && report["not_run"] == 0);
    assert!(read(&terminal, "scenario-report/junit.xml").contains(r#"failures="0" errors="0""#));
}

#[test]
fn a_wrong_expectation_says_what_was_found_and_when_and_comes_with_a_sound_replay() {
    let terminal = Terminal::new();
    terminal.write("duel.toml", &duel(&["always = 'world.mechs[seat = 1].health > 200'"]));
    let run = terminal.run("scenario run duel.toml --out out");
    run.failed(1, "duel.toml:12\n");
    run.failed(1, "expected always: world.mechs[seat = 1].health > 200\n");
    run.failed(1, "found at 0.93 s: world.mechs[seat = 1].health was 180\n");
    assert!(read(&terminal, "out/junit.xml").contains("<failure message=\"expected always"));
    assert!(read(&terminal, "out/report.html").contains("href=\"data:application/octet-stream;base64,"));

    terminal.run("replay verify out/01-duel.replay").succeeded();
    let health = |tick| terminal.run(&format!("replay state out/01-duel.replay --tick {tick}")).json();
    assert_eq!([177, 178].map(|tick| health(tick)["mechs"][1]["health"].clone()), [210, 180]);
}

#[test]
fn each_kind_of_expectation_holds_or_fails_as_the_match_went_and_none_holds_for_want_of_a_subject() {
    let cases = [
        ("at = 0\nthat = 'world.mechs.health == 300'", true, "was 300, 300"),
        ("at = 1\nthat = 'world.mechs.health == 300'", false, "was 300, 180"),
        ("at = 1\nthat = 'min(world.mechs.health) < max(start.mechs.health)'", true, "was 180"),
        ("that = 'world.mechs[seat = 1].health >= 0'", false, "there was no world.mechs[seat = 1].health"),
        ("that = 'count(world.mechs[seat = 1]) == 0'", true, "was 0"),
        ("that = 'world.pilots[status.type = choosing].seat == 1'", true, "was 1"),
        ("that = 'world.pilots[seat = 0].status.earliest > 0'", false, "was none"),
        ("that = 'world.pilots[seat = 0].status.earliest != 5'", false, "was none"),
        ("that = 'count(world.pilots[status.earliest != 5]) == 1 and network.hits != none'", true, "was 1"),
        ("at = 0\nthat = 'world.mechs.health == start.mechs.health'", false, "several values"),
        ("at = 0\nthat = 'distance(world.mechs.position, start.mechs.position) < 99'", false, "several"),
        ("that = 'sum(events.hit[victim = 1, critical = false].amount) == 300'", true, "was 300"),
        ("from = 1\nat = 2\nthat = 'count(events.hit) == 3'", true, "was 3"),
        ("until = 2\neventually = 'count(events.kill) > 0'", false, "it never held"),
        ("until = 3\neventually = 'count(events.kill) > 0'", true, "was 1"),
        ("until = 2\nalways = 'count(events.kill) == 0'", true, "was 0"),
        ("always = 'count(events.kill) == 0'", false, "was 1"),
        ("at = 0\nthat = 'distance(world.mechs[0].position, world.mechs[1].position) == 30'", true, "was 30"),
        ("that = 'outcome.winner == none and outcome.statistics.Damage[0] == 300'", true, "was none"),
        ("that = 'count(outcome.statistics.Kils) == 0'", false, "did you mean `Kills`?"),
        ("that = 'network.ticks == 120 and network.true_hits >= 0'", false, "true_hits was none"),
    ];
    let terminal = Terminal::new();
    terminal.write("duel.toml", &duel(&cases.map(|(keys, ..)| keys)));
    let report = report_of_failure(&terminal.run("scenario run duel.toml --json"));
    let checks = report["scenarios"][0]["checks"].as_array().unwrap();
    assert_eq!(checks.len(), cases.len());
    for (check, (_, holds, found)) in checks.iter().zip(cases) {
        assert!(check["passed"] == holds && check["found"].as_str().unwrap().contains(found), "{check}");
    }
}

#[test]
fn a_time_that_the_match_never_reached_fails() {
    let (terminal, claim) = (Terminal::new(), "'count(world.players) == 2'");
    let ring = "rules.ring.stages = [{ wait = 1, shrink = 1, radius = 0, damage = 1 }]";
    let expectations =
        format!("expect = [{{ at = 50, that = {claim} }}, {{ until = 50, always = {claim} }}]");
    terminal.write("late.toml", &format!("{expectations}\n[content]\nrules.players = 2\n{ring}"));
    let report = report_of_failure(&terminal.run("scenario run late.toml --game brawl --json"));
    let found = [0, 1].map(|index| &report["scenarios"][0]["checks"][index]["found"]);
    assert_eq!(found, ["the match had ended before that"; 2]);
}

#[test]
fn one_seed_gives_one_replay_however_the_file_was_saved() {
    let (terminal, text) = (Terminal::new(), duel(&["that = 'count(events.hit) > 0'\n[network]\nloss = 10"]));
    terminal.write("scenarios/a.toml", &text);
    terminal.write("scenarios/b.TOML", &format!("\u{feff}{}", text.replace('\n', "  \r\n\r\n")));
    terminal.write("scenarios/c.toml", &format!("seed = 1\n{text}"));
    terminal.run("scenario run --out out").succeeded();
    terminal.run("replay diff out/01-a.replay out/02-b.replay").succeeded();
    assert_eq!(terminal.run("replay diff out/01-a.replay out/03-c.replay").status, Some(1));
}

#[test]
fn a_mistake_is_named_with_its_file_its_line_and_what_would_be_right() {
    let claim = |claim: &str| format!("expect = [{{ always = '{claim}' }}]");
    let step = |step: &str| format!("seats.0.steps = [{{ at = 1, {step} }}]");
    let mistakes = [
        ("sede = 1".to_owned(), "did you mean `seed`?"),
        ("game = 'chess'".to_owned(), "one of `mechs`, `brawl`"),
        ("mode = 'wave'".to_owned(), "did you mean `waves`?"),
        ("network.los = 5".to_owned(), "did you mean `loss`?"),
        ("network.loss = 500".to_owned(), "from 0 to 100"),
        ("content.rules.team_sise = 1".to_owned(), "did you mean `team_size`?"),
        ("seats.12.plays = 'idle'".to_owned(), "the seats are 0 to 11"),
        ("seats.0.loadout.bay1 = 'tank'".to_owned(), "`tank` does not fit"),
        (step("hold = { forwrad = 1 }"), "did you mean `forward`?"),
        (step("hold = { forward = 2 }"), "from -1.0 to 1.0"),
        (step("tap = { triggers.3 = true }"), "`triggers` has 3 items"),
        (step("do = 'quit'"), "`disconnect`, `restart`"),
        (claim("world.mechs.helth > 0"), "did you mean `health`?"),
        (claim("count(events.kil) == 0"), "did you mean `kill`?"),
        (claim("count(events.kill[weapon = canon]) == 0"), "one of `beam`, `cannon`"),
        (claim("count(events.kill[victim = 12]) == 0"), "from 0 to 11"),
        (claim("world.mechs.health != none"), "can never be `none`"),
        (claim("world.mechs.position > 0"), "a record of `x`, `y`, `z`"),
        (claim("world.bars[2].level > 0"), "has no item 2"),
        (claim("outcome.winner == 0"), "known only at the end"),
        (claim("1 == 1"), "one of `world`, `start`, `events`"),
        ("expect = [{ at = 601, that = 'count(events.hit) > 0' }]".to_owned(), "time limit of 600 s"),
        ("browser.steps = [{ pres = 'Play' }]".to_owned(), "did you mean `press`?"),
        ("browser.steps = [{ keys = 'Spcae' }]".to_owned(), "did you mean `Space`?"),
        ("seed = 1\nbrowser.steps = []".to_owned(), "without `browser`"),
        ("name = “Curly”".to_owned(), "curly quotes"),
    ];
    let terminal = Terminal::new();
    for (index, (text, _)) in mistakes.iter().enumerate() {
        terminal.write(&format!("scenarios/{index:02}.toml"), &format!("# A mistake.\n{text}\n"));
    }
    let run = terminal.run("scenario check");
    assert_eq!((run.status, run.errors.lines().count()), (Some(1), mistakes.len()), "{}", run.errors);
    for (index, (line, (_, advice))) in run.errors.lines().zip(&mistakes).enumerate() {
        assert!(line.contains(&format!("{index:02}.toml:2:")) && line.contains(advice), "{line}");
    }
}

#[test]
fn what_cannot_be_played_is_an_error_in_the_report_and_the_rest_is_played() {
    let terminal = Terminal::new().with("CHROMIUM", "no-such-browser");
    terminal.write("scenarios/browser.toml", "browser.steps = [{ press = 'To battle' }]");
    terminal.write("scenarios/deep.toml", &format!("content.rules = {}", "[".repeat(5_000)));
    terminal.write("scenarios/duel.toml", &duel(&["that = 'count(events.kill) == 1'"]));
    terminal.write("scenarios/empty.toml", "");
    terminal.write("scenarios/large.toml", &"#".repeat(70_000));
    let run = terminal.run("scenario run --json");
    for cause in ["CHROMIUM is no-such-browser", "deep.toml:1:", "it expects nothing", "over 64 KiB"] {
        run.failed(1, cause);
    }
    let report = report_of_failure(&run);
    assert_eq!([&report["passed"], &report["not_run"]], [1, 4]);
    assert_eq!(read(&terminal, "scenario-report/junit.xml").matches("<error ").count(), 4);

    terminal.run("scenario run nowhere").failed(1, "nowhere");
    terminal.run("scenario run scenario-report").failed(1, "has no `.toml` file");
    terminal.run("scenario run scenarios/duel.toml --only browser").failed(1, "leaves no scenario");
    terminal.run("scenario run --game chess").failed(2, "there is no game `chess`");
}

#[test]
fn no_damage_to_a_file_gives_anything_but_a_verdict_on_it() {
    let sound = duel(&[
        "until = 1\nalways = 'world.mechs[seat = 1, position.z > -1.5].class == \"medium\"'",
        "that = 'distance(world.mechs[0].position, start.mechs.position) <= sum(events.hit.amount)'",
    ]);
    let (terminal, mut random) = (Terminal::new(), fastrand::Rng::with_seed(1));
    for index in 0..300 {
        let mut letters: Vec<_> = sound.chars().collect();
        let place = random.usize(if index % 3 == 0 { 0 } else { DUEL.len() }..letters.len());
        let end = letters.len().min(place + random.usize(..3));
        letters.splice(place..end, random.choice("[]().,=<!-\"9eé\0 ".chars().collect::<Vec<_>>()));
        terminal.write(&format!("scenarios/{index}.toml"), &String::from_iter(letters));
    }
    let run = terminal.run("scenario check");
    assert_eq!(run.status, Some(1), "{}", run.errors);
    assert!(run.errors.lines().all(|line| line.starts_with("error: scenarios")), "{}", run.errors);
    assert!((200..300).contains(&run.errors.lines().count()));
}

#[test]
fn a_hostile_name_stays_text_in_the_reports_and_at_the_terminal() {
    let terminal = Terminal::new();
    let name = r#"name = "<img src=x onerror=alert(1)> \"&]]> \u001b[2J\uffff""#;
    terminal.write("scenarios/<b>&.toml", &format!("{name}\n{}", duel(&["that = 'network.ticks < 1'"])));
    let run = terminal.run("scenario run --out out");
    run.failed(1, "<img src=x onerror=alert(1)> \"&]]> \u{fffd}[2J\u{fffd}");
    for text in ["out/junit.xml", "out/report.html"].map(|name| read(&terminal, name)) {
        assert!(text.contains("&lt;img src=x onerror=alert(1)&gt; &quot;&amp;]]&gt; \u{fffd}[2J\u{fffd}"));
        assert!(!text.contains("<img src=x") && !text.contains("<b>"));
    }
}

#[test]
fn a_run_is_sent_to_a_server_with_its_replay_and_a_refusal_leaves_the_reports() {
    let terminal = Terminal::new().with("MATCHLOCK_ADMIN_TOKEN", ADMIN_TOKEN);
    let server = terminal.serve(SERVE);
    let call = format!("scenario run --json --label nightly --server http://{}", server.address);
    terminal.write("scenarios/duel.toml", &duel(&["that = 'count(events.kill) == 2'"]));
    let report = report_of_failure(&terminal.run(&call));
    let id = report["url"].as_str().unwrap().rsplit('/').next().unwrap();
    let kept: Value =
        serde_json::from_str(&server.get(&format!("/v1/admin/playtests/{id}"), ADMIN_TOKEN).1).unwrap();
    assert_eq!(kept["scenarios"][0]["checks"], report["scenarios"][0]["checks"]);
    assert_eq!((&kept["summary"]["label"], &kept["files"]), (&json!("nightly"), &json!(["01-duel.replay"])));

    let stranger = Terminal::new();
    stranger.write("scenarios/duel.toml", &duel(&["that = 'count(events.kill) == 1'"]));
    stranger.run(&call).failed(2, "MATCHLOCK_ADMIN_TOKEN");
    let stranger = stranger.with("MATCHLOCK_ADMIN_TOKEN", "wrong");
    stranger.run(&call).failed(1, "the run was not sent");
    assert!(read(&stranger, "scenario-report/report.html").contains("1 passed"));
}
