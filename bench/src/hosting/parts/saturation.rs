//! Adds matches of Mechs to one host, until it is late or its clients cannot keep up.

use std::thread::sleep;
use std::time::Instant;

use super::{count, fight};
use crate::hosting::contender::Contender;
use crate::hosting::load::{DISTANT, FIGHT_BEGINS, Load, Play};
use crate::hosting::run::Run;
use crate::hosting::table::{self, grouped, percent};
use crate::hosting::window::Window;
use crate::hosting::{Method, Result};

/// Clients that take this share of their core are at their limit.
const FULL: f64 = 0.9;

/// One stall of the machine can make a step late, so the ramp ends only after so many in a row.
const LATE_STEPS: usize = 2;

#[derive(clap::Args)]
pub struct Options {
    /// The matches of the first step
    #[arg(long, default_value_t = 56, value_parser = count())]
    from: usize,

    /// How many more each step has
    #[arg(long, default_value_t = 16, value_parser = count())]
    step: usize,

    /// The most to try
    #[arg(long, default_value_t = 248, value_parser = count())]
    to: usize,
}

/// The highest step that was on time.
struct Held {
    matches: usize,
    damage: f64,
    /// That of its oldest matches, in seconds.
    age: f64,
}

pub fn measure(options: &Options, method: Method) -> Result {
    let mechs =
        Contender::Matchlock(Load { round_trip: DISTANT, plays_again: true, ..Load::new(Play::Mechs) });
    let (mut run, began) = (Run::start(mechs, options.from, method.cores)?, Instant::now());
    let (mut held, mut late_steps) = (None, 0);
    let columns = "Matches | µs a match-tick | Host's core | Clients' core | Damage a match-minute";
    table::head(&format!("{columns} | {}", table::LATENESS));
    let limit = loop {
        if !run.do_all_join()? {
            break format!("the host, which did not seat {} matches", run.matches);
        }
        sleep(mechs.warm_up());
        let window = run.watch(method.time)?;
        if let Some(shortfall) = window.shortfall() {
            break format!("{}: at {} matches {shortfall}", culprit(&window), run.matches);
        }
        let lateness = window.lateness()?;
        println!(
            "| {} | {:.0} | {} | {} | {} | {} |",
            run.matches,
            window.microseconds(),
            percent(window.server_share()),
            percent(window.clients_share()),
            grouped(window.damage()),
            table::lateness(&lateness),
        );
        late_steps += 1;
        if table::is_on_time(&lateness) {
            let age = began.elapsed().as_secs_f64();
            (held, late_steps) = (Some(Held { matches: run.matches, damage: window.damage(), age }), 0);
        }
        if late_steps == LATE_STEPS {
            break "the host, whose ticks were late".to_owned();
        }
        if run.matches + options.step > options.to {
            break if late_steps > 0 { "the host, whose ticks were late" } else { "--to" }.to_owned();
        }
        run.add_matches(options.step)?;
    };
    drop(run);

    let held = held.ok_or_else(|| format!("no step was on time, so lower --from. The limit was {limit}"))?;
    let fight = fight::compare(held.damage, FIGHT_BEGINS.as_secs_f64()..held.age)?;
    println!("\nOne core keeps {} matches on time. The limit was {limit}.\n{fight}", held.matches);
    Ok(())
}

/// Who left work undone.
fn culprit(window: &Window) -> String {
    let (host, clients) = (window.server_share(), window.clients_share());
    let who = match (host >= FULL, clients >= FULL) {
        (true, true) => "both cores",
        (true, false) => "the host's core",
        (false, true) => "the clients' core",
        (false, false) => "neither core",
    };
    format!("{who} (the host took {}, and the clients {})", percent(host), percent(clients))
}
