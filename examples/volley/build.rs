//! Builds the pages, and the rules as wasm, for the server to embed.

fn main() {
    #[cfg(feature = "server")]
    {
        use matchlock_build::{Builder, Game};
        Builder::new().game(Game::new("volley", "volley::Volley", ".")).run();
    }
}
