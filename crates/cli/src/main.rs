//! The `matchlock` binary.

use std::process::ExitCode;

use brawl::Brawl;
use matchlock::server::Cli;
use mechs::Mechs;

fn main() -> ExitCode {
    Cli::new(matchlock::assets!())
        .game::<Mechs>()
        .abilities::<Mechs>()
        .game::<Brawl>()
        .abilities::<Brawl>()
        .run()
}
