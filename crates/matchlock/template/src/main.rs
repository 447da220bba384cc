//! The server, and every other command: see `cargo run -- --help`.

use std::process::ExitCode;

use matchlock::server::Cli;

use my_game::Rules;

fn main() -> ExitCode {
    Cli::new(matchlock::assets!()).game::<Rules>().run()
}
