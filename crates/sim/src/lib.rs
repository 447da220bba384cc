//! Internal to Matchlock: whole matches in virtual time, from one seed.

mod error;
mod playground;

pub use error::SimulationError;
pub use playground::Playground;
