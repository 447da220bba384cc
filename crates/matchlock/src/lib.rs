//! The whole online side of a match-based PvP game.

#[doc(hidden)]
pub use matchlock_core::{__derive, Schema};
pub use matchlock_core::{
    Entities, Game, Id, Mode, Moment, Outcome, Problems, Random, RandomKey, Replicate, Seat, Seats, Segment,
    Setup, Sight, Statistic, Step, Team, Tick, math,
};

/// Tools for testing a game.
pub mod test {
    pub use matchlock_core::StateHash;
    pub use matchlock_sim::{Playground, SimulationError};
}
