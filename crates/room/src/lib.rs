//! Internal to Matchlock: one match on the server.
//!
//! A room has no socket, clock or thread. It takes packets and the time, and hands packets back.

mod clients;
mod inputs;
mod interface;
mod link;
mod lockstep;
mod quorum;
mod roster;
mod server;

use std::sync::Arc;
use std::time::Duration;

pub use interface::{Counters, Job, Outbox, Room, Stage};
pub use lockstep::{LockstepRoom, Rerun};
use matchlock_core::{Authority, Game, Schema, Setup};
use matchlock_protocol::admission::ContentId;
pub use server::{ServerRoom, Verdict, verify};

/// The room for a match's authority. Tick `n` is due `n` periods after `origin`.
pub fn open<G: Game>(
    schema: Arc<Schema>,
    setup: Setup<G>,
    content: ContentId,
    origin: Duration,
) -> Box<dyn Room> {
    match setup.authority() {
        Authority::Lockstep => Box::new(LockstepRoom::new(schema, setup, content, origin)),
        _ => Box::new(ServerRoom::new(schema, setup, content, origin)),
    }
}
