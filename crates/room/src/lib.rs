//! Internal to Matchlock: one match on the server.
//!
//! A room has no socket, clock or thread. It takes packets and the time, and hands packets back.

mod interface;
mod link;
mod roster;
mod server;

pub use interface::{Counters, Outbox, Room, Stage};
pub use server::{ServerRoom, Verdict, verify};
