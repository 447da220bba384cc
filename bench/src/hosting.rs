//! The command line. Each server and each set of clients is this program in another role, unless it is a peer's.

mod chart;
mod clients;
mod contender;
mod figures;
mod floor;
mod games;
mod host;
mod load;
mod parts;
mod peer;
mod run;
mod table;
mod window;

use std::net::SocketAddr;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, io, thread};

use clap::{Parser, Subcommand, value_parser};
use matchlock_bench::Result;
use matchlock_bench::process::Cores;

use self::parts::Part;

const SEATS: usize = 12;
const TICK_RATE: u32 = 30;

/// Measures a Matchlock host on one core, with its clients on another
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    command: Command,

    /// Runs of each contender, where a figure is a median
    #[arg(long, global = true, default_value_t = 3, value_parser = value_parser!(u8).range(1..))]
    runs: u8,

    /// The measured time of each run or step
    #[arg(long, global = true, default_value_t = 5, value_parser = value_parser!(u64).range(1..=60))]
    seconds: u64,

    /// One run of 2 seconds, to see that it works. A debug build may do this
    #[arg(long, global = true, conflicts_with_all = ["runs", "seconds"])]
    short: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Part(Part),
    #[command(hide = true)]
    FloorServer { matches: usize },
    #[command(hide = true)]
    FloorClients { matches: usize, server: SocketAddr },
    #[command(hide = true)]
    Clients { matches: usize, server: SocketAddr, load: String },
}

/// Where, how often and for how long to measure.
#[derive(Clone, Copy)]
struct Method {
    cores: Cores,
    runs: u8,
    time: Duration,
}

pub fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|command| command == "serve") {
        return host::serve();
    }
    let done = execute(Options::parse());
    done.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn execute(Options { command, runs, seconds, short }: Options) -> Result {
    match command {
        Command::FloorServer { matches } => floor::serve(matches),
        Command::FloorClients { matches, server } => floor::play(matches, server),
        Command::Clients { matches, server, load } => {
            clients::play(serde_json::from_str(&load)?, matches, server)
        }
        Command::Part(_) if cfg!(debug_assertions) && !short => {
            Err("the figures of a debug build mean nothing: add --release".into())
        }
        Command::Part(part) => {
            let (runs, seconds) = if short { (1, 2) } else { (runs, seconds) };
            part.measure(Method { cores: Cores::find()?, runs, time: Duration::from_secs(seconds) })
        }
    }
}

/// What the benchmark writes to this process, which ends when the benchmark has gone.
fn input_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        if io::stdin().lines().map_while(io::Result::ok).all(|line| sender.send(line).is_ok()) {
            process::exit(0);
        }
    });
    lines
}
