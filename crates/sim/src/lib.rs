//! Internal to Matchlock: whole matches in virtual time, from one seed.

mod checks;
mod device;
mod error;
mod network;
mod player;
mod playground;
mod report;
mod server;
mod simulation;
mod tally;
mod truth;

pub use error::SimulationError;
pub use network::{Network, Trace, TraceError};
pub use playground::Playground;
pub use report::Report;
pub use simulation::Simulation;
