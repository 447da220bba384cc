//! What the players saw, and what was done to the cluster. Ids are text, as the API gives them.

use std::collections::BTreeMap;
use std::time::Duration;

use matchlock_api::profile::MatchResult;

#[derive(Debug, Default, Clone)]
pub struct Journal {
    pub stints: Vec<Stint>,
    /// The text of each chat message that was acknowledged, by its number.
    pub said: BTreeMap<u64, String>,
    /// What the listener on each node was given, in order.
    pub heard: BTreeMap<&'static str, Vec<(u64, String)>>,
    /// The accounts that newcomers were given.
    pub newcomers: Vec<String>,
    /// Why each of the others failed, but for those that met the database's outage.
    pub failed_sign_ins: Vec<String>,
    /// It counts the database's deaths and returns, and so is odd while it is away.
    pub database_changes: u32,
    /// Answers that no fault excuses.
    pub complaints: Vec<String>,
    pub crossings: Vec<Crossing>,
    /// The matches that a host had when it was killed, or was given before that was noticed.
    pub doomed: BTreeMap<String, Disk>,
}

/// One player in one match.
#[derive(Debug, Clone)]
pub struct Stint {
    pub crew: Crew,
    pub player: String,
    pub match_id: String,
    /// The newest that the client has shown.
    pub tick: u32,
    /// The longest that the client has run without a newer one.
    pub longest_stall: Duration,
    pub has_had_enough: bool,
    pub saw_result: bool,
    /// What the services said, once the seat was gone.
    pub told: Option<MatchResult>,
}

/// Players who meet only each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Crew {
    pub queue: &'static str,
    pub version: u32,
}

/// A tick that a client was shown a second of play after a fault, and before that was mended.
#[derive(Debug, Clone)]
pub struct Crossing {
    pub outage: String,
    pub match_id: String,
    pub tick: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Disk {
    Kept,
    Wiped,
}

impl Stint {
    pub fn is_playing(&self) -> bool {
        self.tick > 0 && !self.saw_result && self.told.is_none()
    }

    pub fn is_paid(&self) -> bool {
        self.told.is_some_and(|result| result != MatchResult::Void)
    }
}
