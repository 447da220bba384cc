//! One checker for each promise that a client is given. A broken one is returned in words.

mod events;
mod state;

pub use events::EventCheck;
pub use state::StateCheck;
