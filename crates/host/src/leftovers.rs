//! A look into the spool of a host that is not running.

use std::io;
use std::path::Path;

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{MatchEnded, Recording};

use crate::StartError;
use crate::spool::{Item, Spool};

/// What it had yet to hand over. It all stays in the spool.
pub struct Leftovers(Spool);

impl Leftovers {
    pub fn find(folder: &Path) -> Result<Self, StartError> {
        Spool::open(folder.is_dir().then_some(folder)).map(Self)
    }

    pub fn endings(&self) -> Vec<MatchEnded> {
        self.0.matches().into_iter().filter_map(|id| self.0.ending(id)).collect()
    }

    /// Each is read from the disk as it is asked for.
    pub fn recordings(&self) -> impl Iterator<Item = io::Result<Recording>> {
        let id = |(Item::Ending(id) | Item::Recording(id))| id;
        let ids: Vec<MatchId> =
            self.0.ready_recordings().into_iter().map(id).chain(self.0.matches()).collect();
        ids.into_iter().filter_map(|id| self.0.recording(id).transpose())
    }
}
