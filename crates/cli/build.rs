//! Builds the pages, and each game's view and wasm, for the binary to embed.

use matchlock_build::{Builder, Game};

fn main() {
    Builder::new()
        .game(Game::new("mechs", "mechs::Mechs", "../../games/mechs"))
        .game(Game::new("brawl", "brawl::Brawl", "../../games/brawl"))
        .run();
}
