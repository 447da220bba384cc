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

/// What the larger runs are held against.
struct Scale {
    /// One match, which carries the process's fixed CPU time and the memory of first use.
    single: Window,
    base: Window,
}

pub fn measure(matches: usize, method: Method) -> Result {
    if matches < 2 {
        return Err("one match's cost is subtracted, so --matches must be 2 or more".into());
    }
    let [arena, tenfold] = [Play::Arena, Play::Tenfold].map(|play| Contender::Matchlock(Load::new(play)));
    let single = figures::measure(arena, 1, method)?;
    let (mut run, base) = figures::with_second_try(|| {
        let mut run = Run::warm(arena, matches, method.cores)?;
        let base = run.watch(method.time)?.checked()?;
        Ok((run, base))
    })?;
    table::head(
        "Work | Matches | Played | µs a match-tick | Bytes/s a client | Memory a match \
         | Times the CPU for a further unit of work | Times the memory for a further unit",
    );
    let scale = Scale { single, base };
    scale.print("arena-12", &scale.base, 1);

    // The same matches go on, until their window ends at ten times the age.
    let later = Duration::from_secs_f64(age_at_end(&scale.base) * (FACTOR - 1) as f64);
    sleep(later.saturating_sub(method.time));
    scale.print("ten times the length", &figures::steady(|| run.watch(method.time))?.checked()?, 1);
    drop(run);

    scale.print("ten times the matches", &figures::measure(arena, matches * FACTOR, method)?, 1);
    scale.print("ten times the entities", &figures::measure(tenfold, matches, method)?, FACTOR);
    Ok(())
}

impl Scale {
    /// A unit of work is a match-tick of arena-12, and a match of `window` is so many `units`.
    fn print(&self, work: &str, window: &Window, units: usize) {
        let growth = |figure| self.marginal(figure, window, units) / self.marginal(figure, &self.base, 1);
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

    /// What each unit after the first adds. `figure` is for one match.
    fn marginal(&self, figure: fn(&Window) -> f64, window: &Window, units: usize) -> f64 {
        (figure(window) * window.matches - figure(&self.single)) / (window.matches * units as f64 - 1.0)
    }
}

fn age_at_end(window: &Window) -> f64 {
    window.match_age() + window.seconds()
}
