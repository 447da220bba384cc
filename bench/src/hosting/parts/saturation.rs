//! Adds matches of Mechs to one host, until it is late or its clients cannot keep up.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{count, fight};
use crate::hosting::contender::Contender;
use crate::hosting::load::{DISTANT, FIGHT_BEGINS, Load, Play};
use crate::hosting::run::Run;
use crate::hosting::table::{self, grouped, percent};
use crate::hosting::{Method, Result, figures};

/// No window ends later than this, because the shortest matches last 244 s.
const OLDEST: Duration = Duration::from_secs(230);

/// One stall of the machine can make a step late, so the ramp ends only after so many in a row.
const LATE_STEPS: usize = 2;

#[derive(clap::Args)]
pub struct Options {
    /// The matches of the first step
    #[arg(long, default_value_t = 96, value_parser = count())]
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
    /// Those that were in their fight.
    matches: f64,
    damage: f64,
    /// That of its oldest matches, in seconds.
    age: f64,
}

pub fn measure(options: &Options, method: Method) -> Result {
    let mechs = Contender::Matchlock(Load { round_trip: DISTANT, ..Load::new(Play::Teams) });
    let (mut run, began) = (Run::start(mechs, options.from, method.cores)?, Instant::now());
    let (mut held, mut late_steps) = (None, 0);
    let columns =
        "Matches | Of them fighting | µs a match-tick | Host's core | Clients' core | Damage a match-minute";
    table::head(&format!("{columns} | {}", table::LATENESS));
    run.do_all_join()?;
    let limit = loop {
        if began.elapsed() + mechs.warm_up() + method.time > OLDEST {
            break format!("the matches' length: the oldest would be over {OLDEST:?} old, so raise --from");
        }
        // A new match counts for more than one, so a host that is nearly full takes its last in waves.
        // Those that it takes from here on are still walking when they are measured.
        let fighting = run.read()?.metrics.value("matches")?;
        sleep(mechs.warm_up());
        let window = figures::steady(|| run.watch(method.time)?.of_running())?;
        if let Some(shortfall) = window.shortfall() {
            break format!("{}: at {} matches {shortfall}", window.full_cores(), window.matches);
        }
        let lateness = window.lateness()?;
        println!(
            "| {} | {fighting} | {:.0} | {} | {} | {} | {} |",
            window.matches,
            window.microseconds(),
            percent(window.server_share()),
            percent(window.clients_share()),
            grouped(window.damage()),
            table::lateness(&lateness),
        );
        late_steps += 1;
        if table::is_on_time(&lateness) {
            let age = began.elapsed().as_secs_f64();
            (held, late_steps) = (Some(Held { matches: fighting, damage: window.damage(), age }), 0);
        }
        if late_steps == LATE_STEPS {
            break "the host, whose ticks were late".to_owned();
        }
        if window.after.metrics.value("matches")? > fighting {
            continue;
        }
        if fighting < run.matches as f64 {
            break format!("the host, which took {fighting} of {} matches", run.matches);
        }
        if run.matches + options.step > options.to {
            break if late_steps > 0 { "the host, whose ticks were late" } else { "--to" }.to_owned();
        }
        run.add_matches(options.step)?;
        run.do_all_join()?;
    };
    drop(run);

    let held = held.ok_or_else(|| format!("no step was on time, so lower --from. The limit was {limit}"))?;
    println!("\nOne core keeps {} matches on time. The limit was {limit}.", held.matches);
    println!("{}", fight::compare(held.damage, FIGHT_BEGINS.as_secs_f64()..held.age)?);
    Ok(())
}
