//! `simulate`: a whole match, with a client for each seat, in virtual time.

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::Game;
use matchlock_sim::{Network, Report, Simulation};

use super::failure::{Failure, Result};
use super::games::Games;
use super::process::print;
use super::values;

#[derive(Debug, Default, Clone, Copy, clap::ValueEnum)]
enum Authority {
    /// The server runs the rules, and clients send only inputs
    #[default]
    Server,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The game [default: the first]
    #[arg(long)]
    game: Option<String>,

    /// Who runs the rules
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    authority: Authority,

    /// Picks everything that is left to chance, in the match and on the network
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The match's time limit [default: the mode's own]
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    seconds: Option<Duration>,

    /// The round trip
    #[arg(long, value_name = "MS", default_value = "0", value_parser = values::milliseconds)]
    rtt: Duration,

    /// How early or late a packet may be, in each direction
    #[arg(long, value_name = "MS", default_value = "0", value_parser = values::milliseconds)]
    jitter: Duration,

    /// The packets that are lost, in each direction
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = values::percent)]
    loss: f64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, games: &Games) -> Result {
    let report = games.find(options.game.as_deref())?.simulate(options)?;
    print(if options.json { serde_json::to_string(&report)? } else { report.to_string() })?;
    match report.not_converged {
        Some(cause) => {
            Err(Failure::refused(format!("with seed {}, a client did not converge: {cause}", options.seed)))
        }
        None => Ok(()),
    }
}

pub fn play<G: Game>(content: Arc<G::Content>, options: &Options) -> Result<Report> {
    let network = Network::new().round_trip(options.rtt).jitter(options.jitter).loss(options.loss);
    let mut simulation = match options.authority {
        Authority::Server => Simulation::<G>::new(content).seed(options.seed).network(network),
    };
    if let Some(limit) = options.seconds {
        simulation = simulation.time_limit(limit);
    }
    Ok(simulation.run()?)
}
