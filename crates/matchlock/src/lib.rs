//! The whole online side of a match-based PvP game.

#[cfg(feature = "server")]
pub mod server;
#[doc(hidden)]
pub mod wasm;

#[doc(hidden)]
pub use matchlock_core::{__derive, Schema};
pub use matchlock_core::{
    AnyId, Entities, Game, Id, Mode, Moment, Outcome, Problems, Random, RandomKey, Replicate, Seat, Seats, Segment,
    Setup, Sight, Statistic, Step, Team, Tick, collision, math,
};

/// Reads a game's content from its TOML files.
#[cfg(feature = "content")]
pub mod content {
    pub use matchlock_content::{ContentError, Fault, Loaded, load_dir, load_files};
}

/// Tools for testing a game.
pub mod test {
    pub use matchlock_core::StateHash;
    pub use matchlock_sim::{Network, Playground, Report, Simulation, SimulationError, Trace, TraceError};
}
