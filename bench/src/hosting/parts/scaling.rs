//! Whether cost and memory grow faster than the work.

use std::thread::sleep;
use std::time::Duration;

use crate::hosting::contender::Contender;
use crate::hosting::load::{Load, Play};
use crate::hosting::run::Run;
use crate::hosting::table::{self, grouped};
use crate::hosting::window::Window;
use crate::hosting::{Method, Result, figures};

/// The tenfold mode has this many times the entities.
const FACTOR: usize = 10;

pub fn measure(matches: usize, method: Method) -> Result {
    let [arena, tenfold] = [Play::Arena, Play::Tenfold].map(|play| Contender::Matchlock(Load::new(play)));
    table::head(
        "Work | Matches | Played | µs a match-tick | Bytes/s a client | Memory a match \
         | Times the CPU for a unit of work | Times the memory for a unit",
    );
    let mut run = Run::warm(arena, matches, method.cores)?;
    let base = run.watch(method.time)?.checked()?;
    print("arena-12", &base, &base, 1);

    // The same matches go on, until their window ends at ten times the age.
    let later = Duration::from_secs_f64(age_at_end(&base) * (FACTOR - 1) as f64);
    sleep(later.saturating_sub(method.time));
    print("ten times the length", &run.watch(method.time)?.checked()?, &base, 1);
    drop(run);

    print("ten times the matches", &figures::measure(arena, matches * FACTOR, method)?, &base, 1);
    print("ten times the entities", &figures::measure(tenfold, matches, method)?, &base, FACTOR);
    Ok(())
}

/// A unit of work is a match-tick of arena-12, and a match of `window` is so many `units`.
fn print(work: &str, window: &Window, base: &Window, units: usize) {
    let growth = |figure: fn(&Window) -> f64| figure(window) / units as f64 / figure(base);
    println!(
        "| {work} | {} | {:.0} s | {} | {} | {:.2} MiB | {:.2} | {:.2} |",
        window.matches,
        age_at_end(window),
        grouped(window.microseconds()),
        grouped(window.bytes()),
        window.memory(),
        growth(Window::microseconds),
        growth(Window::memory),
    );
}

fn age_at_end(window: &Window) -> f64 {
    window.match_age() + window.seconds()
}
