//! The server, and every other command: see `cargo run -- --help`.

use std::process::ExitCode;

use matchlock::Game;
use matchlock::server::{Cli, MatchResult, Played, Player, Refusal, Reward};
use volley::Volley;

fn main() -> ExitCode {
    Cli::new(matchlock::assets!())
        .game::<Volley>()
        .abilities::<Volley>()
        .rewards(Volley::NAME, first_win)
        .run()
}

/// A player's first win of the day pays a bonus.
fn first_win(player: &Player, played: &Played, reward: &mut Reward) -> Result<(), Refusal> {
    let today = player.now() / 86_400;
    if played.result == MatchResult::Win && player.data("won")? != Some(today) {
        player.set_data("won", today)?;
        reward.add("shells", 100);
    }
    Ok(())
}
