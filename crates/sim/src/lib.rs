//! Internal to Matchlock: whole matches in virtual time, from one seed.

mod cheats;
mod checks;
mod device;
mod error;
mod network;
mod player;
mod playground;
mod referee;
mod report;
mod run;
mod script;
mod server;
mod simulation;
mod tally;
mod truth;

pub use cheats::Cheat;
pub use error::SimulationError;
pub use network::{Network, Trace, TraceError};
pub use playground::Playground;
pub use report::Report;
pub use script::{Act, Script};
pub use simulation::{Film, Simulation};
