//! Arena-12 on bevy_replicon and renet: the server or its clients.

mod app;
mod clients;
mod game;
mod protocol;
mod server;
mod totals;

use std::process::ExitCode;

use bevy::prelude::Result;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("replicon: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result {
    match arguments {
        [role, matches] if role == "server" => server::run(count(matches)?),
        [role, matches, address] if role == "clients" => clients::run(count(matches)?, address),
        _ => Err("the arguments are `server MATCHES` or `clients MATCHES ADDRESS`".into()),
    }
}

fn count(matches: &str) -> Result<usize, String> {
    matches.parse().map_err(|_| format!("MATCHES must be a whole number, not `{matches}`"))
}
