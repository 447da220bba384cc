//! Runs the contenders in turn. Each server, and each set of clients, is this program in another role.

mod clients;
mod crowd;
mod floor;
mod game;
mod host;
mod run;
mod table;

use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand, value_parser};
use matchlock::server::{Assets, Cli};
use matchlock_bench::Result;
use matchlock_bench::process::Cores;

use self::crowd::Crowd;
use self::floor::Floor;
use self::game::Arena;
use self::host::Host;
use self::run::measure;

const SEATS: usize = 12;
const TICK_RATE: u32 = 30;

/// Measures a Matchlock host against a bare UDP server, on arena-12
#[derive(Parser)]
struct Options {
    /// Matches at once, of 12 clients each
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u8).range(1..=160))]
    matches: u8,

    /// Runs of each contender
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..))]
    runs: u8,

    /// The measured time of each run
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,

    #[command(subcommand)]
    role: Option<Role>,
}

#[derive(Subcommand)]
enum Role {
    /// Measure one match of 100 seats and 2,000 moving units instead
    Crowd,
    #[command(hide = true)]
    CrowdClients { server: SocketAddr },
    #[command(hide = true)]
    FloorServer { matches: usize },
    #[command(hide = true)]
    FloorClients { matches: usize, server: SocketAddr },
    #[command(hide = true)]
    Clients { matches: usize, server: SocketAddr },
}

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|command| command == "serve") {
        return Cli::new(Assets::default()).game::<Arena>().game::<Crowd>().run();
    }
    let options = Options::parse();
    let done = match options.role {
        Some(Role::FloorServer { matches }) => floor::serve(matches),
        Some(Role::FloorClients { matches, server }) => floor::play(matches, server),
        Some(Role::Clients { matches, server }) => clients::play::<Arena>(matches * SEATS, server),
        Some(Role::CrowdClients { server }) => clients::play::<Crowd>(crowd::SEATS, server),
        _ if cfg!(debug_assertions) => Err("the figures of a debug build mean nothing: add --release".into()),
        Some(Role::Crowd) => crowd::measure(Duration::from_secs(options.seconds)),
        None => compare(&options),
    };
    done.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn compare(options: &Options) -> Result {
    let (matches, time, cores) =
        (options.matches.into(), Duration::from_secs(options.seconds), Cores::find()?);
    let (mut floor, mut matchlock, mut unrecorded) = (Vec::new(), Vec::new(), Vec::new());
    for run in 1..=options.runs {
        floor.push(measure::<Floor>(matches, time, cores)?);
        matchlock.push(measure::<Host<true>>(matches, time, cores)?);
        unrecorded.push(measure::<Host<false>>(matches, time, cores)?);
        let [bare, full, off] =
            [&floor, &matchlock, &unrecorded].map(|runs| runs[runs.len() - 1].microseconds);
        eprintln!("run {run}: floor {bare:.1} µs, Matchlock {full:.1} µs, or {off:.1} without recording");
    }
    table::print(matches, &floor, &matchlock, &unrecorded);
    Ok(())
}
