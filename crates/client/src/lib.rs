//! Internal to Matchlock: the client, the same natively and in wasm.
//!
//! It is a chain, and each link owns the one before it:
//!
//! ```text
//! Transport   bytes
//! Connection  the handshake, acknowledgements and the reliable stream
//! Client      one match: clocks, inputs, prediction and frames
//! App         the lobby, tickets and content
//! ```
//!
//! No link has a socket, clock or thread. Every `now` is the time since one fixed moment of the caller's choice.

mod app;
mod autopilot;
mod client;
mod clock;
mod conduct;
mod connection;
mod easing;
mod impaired;
mod inputs;
mod journal;
mod lockstep;
mod mirror;
mod prediction;
mod quorum;
mod recording;
mod scene;
mod statistics;

pub use app::{App, Content, Platform, Request, Response, Screen};
pub use autopilot::Autopilot;
pub use client::{Client, Status};
pub use conduct::Conduct;
pub use connection::Disconnect;
pub use impaired::{Impaired, Impairment};
pub use matchlock_core::{Frame, RecentEvent};
pub use statistics::Statistics;
