//! The places at which a changed client could cheat. The simulator's cheats go here, and a real client has none.

use matchlock_core::{Image, Tick};
use matchlock_protocol::quorum::{Shot, Vote};

pub trait Conduct: Send {
    /// Under lockstep: may change a confirmed world, and says whether it has.
    fn tamper(&mut self, _tick: Tick, _world: &mut Image) -> bool {
        false
    }

    /// Under lockstep: what it says that the hash of a confirmed world is.
    fn checksum(&self, _tick: Tick, hash: u64) -> u64 {
        hash
    }

    fn sends_checksums(&self) -> bool {
        true
    }

    /// Under quorum: how often to step its own unit again on a tick.
    fn extra_steps(&self, _tick: Tick) -> u32 {
        0
    }

    /// Under quorum: may change a vote. `world` is the newest.
    fn vote(&mut self, _shot: &Shot, _vote: &mut Vote, _world: &Image) {}
}

pub struct Honest;

impl Conduct for Honest {}
