//! The game's own server, with every command that `matchlock` has.

fn main() -> std::process::ExitCode {
    matchlock::server::Cli::new(matchlock::assets!()).game::<marbles::Marbles>().run()
}
