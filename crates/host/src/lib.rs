//! Internal to Matchlock: many rooms on few threads.
//!
//! ```text
//!            I/O threads                             each tick thread
//!   backend  --open-->  Host  --commands (bounded)-->  read the UDP socket, in batches
//!   browser  <-------->  relay  <--packets (bounded)-->  tick the rooms that are due
//!   disk  <--  a scribe for each thread  <--reels (bounded)--  write the UDP socket, in batches
//!   backend  <--  courier  <--  spool  <--  clerk  <--endings--  each match, once
//! ```
//!
//! A tick thread shares nothing with another. Rooms are built on the I/O threads.

mod berth;
mod capacity;
mod courier;
mod game;
mod host;
mod inbox;
mod leftovers;
mod measure;
mod meter;
mod recording;
mod running;
mod settings;
mod sockets;
mod spool;
mod system;
mod thread;
mod uploader;
mod worker;

pub use game::HostedGame;
pub use host::Host;
pub use leftovers::Leftovers;
pub use matchlock_net::socket::SystemCalls;
pub use settings::{Settings, StartError};
pub use uploader::Uploader;
