//! Asks a host for more matches than it can hold.

use std::thread::sleep;
use std::time::Duration;

use crate::hosting::contender::Contender;
use crate::hosting::load::{Load, Play};
use crate::hosting::run::Run;
use crate::hosting::table::{self, percent};
use crate::hosting::window::Window;
use crate::hosting::{Method, Result};

const MATCHES_A_SECOND: usize = 8;

/// The host has taken all that it will once it has taken none for this long.
const SETTLING_TIME: Duration = Duration::from_secs(6);

pub fn measure(matches: usize, method: Method) -> Result {
    let mut run = Run::start(Contender::Matchlock(Load::new(Play::Duel)), 0, method.cores)?;
    let start = run.read()?;
    while run.matches < matches {
        run.add_matches(MATCHES_A_SECOND.min(matches - run.matches))?;
        sleep(Duration::from_secs(1));
    }
    while run.watch(SETTLING_TIME)?.metric("matches")? > 0.0 {}
    let filling = run.since(start)?;

    let full = run.watch(method.time)?;
    let running = full.before.metrics.value("matches")?;
    let full = Window { matches: running, ..full }.checked()?;
    if running >= matches as f64 {
        let share = percent(full.server_share());
        return Err(
            format!("the host took all {matches} matches, on {share} of its core: raise --matches").into()
        );
    }
    if full.after.metrics.value("matches_ended_total")? > 0.0 {
        return Err("the host has ended a match that it had taken".into());
    }

    table::head(&format!("Host | Asked for | Running | Host's core | {}", table::LATENESS));
    for (name, window) in [("while it fills", &filling), ("full", &full)] {
        let (share, lateness) = (percent(window.server_share()), table::lateness(&window.lateness()?));
        println!("| {name} | {matches} | {running} | {share} | {lateness} |");
    }
    let verdict = if table::is_on_time(&full.lateness()?) { "on time" } else { "late" };
    println!(
        "\nThe host did not take {} matches, and those that it has are {verdict}.",
        matches as f64 - running
    );
    Ok(())
}
