//! Runs contenders in turn, and takes the medians.

use super::contender::Contender;
use super::run::Run;
use super::window::Window;
use super::{Method, Result};

/// How often a window is tried before its shortfall stands.
const TRIES: usize = 3;

/// Each is the median of what [`Window`] gives under the same name.
#[derive(Clone, Copy)]
pub struct Figures {
    pub name: &'static str,
    pub matches: usize,
    pub microseconds: f64,
    pub bytes: f64,
    pub baseline_age: Option<f64>,
    pub memory: f64,
    pub clients_share: f64,
    pub damage: f64,
    pub match_age: f64,
}

/// In the order of the contenders.
pub fn in_turn(contenders: &[Contender], matches: usize, method: Method) -> Result<Vec<Figures>> {
    let mut windows: Vec<_> = contenders.iter().map(|_| Vec::new()).collect();
    for run in 1..=method.runs {
        for (&contender, windows) in contenders.iter().zip(&mut windows) {
            let window = measure(contender, matches, method)?;
            eprintln!("{matches} matches, run {run}: {}, {:.1} µs", contender.name(), window.microseconds());
            windows.push(window);
        }
    }
    Ok(windows.iter().map(|windows| Figures::of(windows)).collect())
}

/// One run that did its work.
pub fn measure(contender: Contender, matches: usize, method: Method) -> Result<Window> {
    let mut run = Run::warm(contender, matches, method.cores)?;
    steady(|| run.watch(method.time))?.checked()
}

/// The first window in which the work was done, or else the last that was tried.
pub fn steady(mut watch: impl FnMut() -> Result<Window>) -> Result<Window> {
    for _ in 1..TRIES {
        let window = watch()?;
        let Some(shortfall) = window.shortfall() else { return Ok(window) };
        eprintln!("{}: {shortfall}, so it is measured again", window.contender.name());
    }
    watch()
}

/// For a run whose window must come at a certain age: if it fails, it is begun once more.
pub fn with_second_try<T>(run: impl Fn() -> Result<T>) -> Result<T> {
    run().or_else(|cause| {
        eprintln!("It is run again, after this: {cause}");
        run()
    })
}

/// There must be a value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

impl Figures {
    /// Of one contender's windows, of which there must be one.
    pub fn of(windows: &[Window]) -> Self {
        let of = |figure: fn(&Window) -> f64| median(windows.iter().map(figure));
        Self {
            name: windows[0].contender.name(),
            matches: windows[0].matches as usize,
            microseconds: of(Window::microseconds),
            bytes: of(Window::bytes),
            baseline_age: windows.iter().map(Window::baseline_age).collect::<Option<Vec<_>>>().map(median),
            memory: of(Window::memory),
            clients_share: of(Window::clients_share),
            damage: of(Window::damage),
            match_age: of(Window::match_age),
        }
    }
}
