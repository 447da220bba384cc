//! Whether a host's memory stays flat while matches come and go. It needs no idle machine.

use std::thread::sleep;
use std::time::Duration;

use clap::value_parser;

use super::count;
use crate::hosting::contender::Contender;
use crate::hosting::figures::median;
use crate::hosting::load::{Load, Play};
use crate::hosting::run::Run;
use crate::hosting::table::{self, percent};
use crate::hosting::window::MIB;
use crate::hosting::{Method, Result};

const MINUTE: Duration = Duration::from_mins(1);

/// Memory is flat if it grows by no more than this share, from the middle third of the time to the last.
const FLAT: f64 = 0.02;

/// Of the snapshots and the endings, were no time lost between matches.
const LEAST_WORK: f64 = 0.7;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u16).range(3..=1440))]
    minutes: u16,

    /// Matches at once. Each lasts a minute
    #[arg(long, default_value_t = 12, value_parser = count())]
    matches: usize,
}

pub fn measure(&Options { minutes, matches }: &Options, method: Method) -> Result {
    let load = Load { time_limit: MINUTE, plays_again: true, ..Load::new(Play::Mechs) };
    let mut run = Run::start(Contender::Matchlock(load), 0, method.cores)?;
    // They begin one after another, and so end one after another.
    for _ in 0..matches {
        run.add_matches(1)?;
        sleep(MINUTE / matches as u32);
    }

    table::head("Minute | Matches ended | Snapshots decoded | Host's core | Resident");
    let (start, mut sizes) = (run.read()?, Vec::new());
    for minute in 1..=minutes {
        let window = run.watch(MINUTE)?;
        let resident = run.server.resident_bytes()? / MIB;
        println!(
            "| {minute} | {} | {} | {} | {resident:.1} MiB |",
            window.after.metrics.value("matches_ended_total")?,
            percent(window.share_of_seat_ticks(|it| it.clients.states)),
            percent(window.server_share()),
        );
        sizes.push(resident);
    }
    let whole = run.since(start)?;
    let ended = whole.metric("matches_ended_total")?;
    let work =
        whole.share_of_seat_ticks(|it| it.clients.states).min(ended / (whole.matches * f64::from(minutes)));
    if work < LEAST_WORK {
        return Err(format!("only {} of the matches were played", percent(work)).into());
    }

    let third = sizes.len() / 3;
    let (middle, last) = sizes[sizes.len() - 2 * third..].split_at(third);
    let [middle, last] = [middle, last].map(|sizes| median(sizes.iter().copied()));
    let summary = format!(
        "its median was {middle:.1} MiB in the middle third and {last:.1} MiB in the last ({:+.1}%), \
         and {ended} matches ended",
        (last / middle - 1.0) * 100.0,
    );
    if last > middle * (1.0 + FLAT) {
        return Err(format!("memory is not flat: {summary}").into());
    }
    println!("\nMemory is flat: {summary}.");
    Ok(())
}
