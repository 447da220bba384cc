//! Builds the pages and the wasm for the server to embed.

fn main() {
    #[cfg(feature = "server")]
    {
        use matchlock_build::{Builder, Game};
        Builder::new().game(Game::new("marbles", "marbles::Marbles", ".")).run();
    }
}
