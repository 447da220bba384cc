//! A game's server and tools, as a library.
//!
//! A binary's build script prepares the assets with `matchlock-build`, and its `main` is one expression:
//!
//! ```text
//! Cli::new(matchlock::assets!()).game::<Mechs>().run()
//! ```

mod ability;
mod assets;
mod backup;
mod bots;
mod check;
mod cli;
mod failure;
mod games;
mod new;
mod process;
mod replay;
mod serve;
mod simulate;
mod values;

pub use assets::{Assets, GameAssets};
pub use cli::Cli;
#[doc(hidden)]
pub use matchlock_backend::File;
