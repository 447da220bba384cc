//! What a host owes to a backend: an ending for each match, and then its recording.
//!
//! ```text
//!   pledged --clerk--> ID.result --receipt--> gone
//!   ID.replay, ID.log --scribe--> closed --the ending is gone--> offered --receipt--> gone
//! ```

mod clerk;
mod folder;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{Ending, MatchEnded, Recording};
use tokio::sync::Notify;

pub use self::clerk::{Clerk, Pledge};
use self::folder::Folder;
use crate::StartError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Ending(MatchId),
    Recording(MatchId),
}

/// Its methods that name the disk block, so no tick thread or I/O thread calls them.
pub struct Spool {
    folder: Option<Folder>,
    owed: Mutex<Owed>,
    /// Told whenever an item may have become ready.
    pub news: Notify,
}

#[derive(Default)]
struct Owed {
    /// From before a match opens until the receipt for its ending, so that it is never missing in between.
    endings: BTreeMap<MatchId, Debt>,
    /// Those that nothing writes to any more.
    recordings: BTreeSet<MatchId>,
    being_recorded: BTreeSet<MatchId>,
}

enum Debt {
    Pledged,
    /// The disk would not take it.
    InMemory(Ending),
    Saved(Ending),
}

impl Spool {
    /// Takes up whatever an earlier process has left in the folder.
    pub fn open(path: Option<&Path>) -> Result<Self, StartError> {
        let (mut folder, mut owed) = (None, Owed::default());
        if let Some(path) = path {
            let refusal = |cause| StartError::Spool { folder: path.to_owned(), cause };
            let left = folder.insert(Folder::new(path)).survey().map_err(refusal)?;
            owed.endings.extend(left.endings.into_iter().map(|it| (it.id, Debt::Saved(it.ending))));
            owed.recordings = left.recordings;
        }
        Ok(Self { folder, owed: Mutex::new(owed), news: Notify::new() })
    }

    /// Those whose ending has no receipt.
    pub fn matches(&self) -> Vec<MatchId> {
        self.owed().endings.keys().copied().collect()
    }

    pub fn is_pledged(&self, id: MatchId) -> bool {
        matches!(self.owed().endings.get(&id), Some(Debt::Pledged))
    }

    pub fn ready_endings(&self) -> Vec<Item> {
        let owed = self.owed();
        let ended = owed.endings.iter().filter(|(_, debt)| !matches!(debt, Debt::Pledged));
        ended.map(|(&id, _)| Item::Ending(id)).collect()
    }

    pub fn ready_recordings(&self) -> Vec<Item> {
        let owed = self.owed();
        let ready = owed.recordings.iter().filter(|id| !owed.endings.contains_key(id));
        ready.map(|&id| Item::Recording(id)).collect()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::path)
    }

    pub fn is_empty(&self) -> bool {
        let owed = self.owed();
        owed.endings.is_empty() && owed.recordings.is_empty() && owed.being_recorded.is_empty()
    }

    /// Whether one that is whole waits for its receipt.
    pub fn has_recording(&self, id: MatchId) -> bool {
        self.owed().recordings.contains(&id)
    }

    pub fn expect_recording(&self, id: MatchId) {
        self.owed().being_recorded.insert(id);
    }

    /// Nothing more will be written to this match's files.
    pub fn add_recording(&self, id: MatchId) {
        let mut owed = self.owed();
        owed.being_recorded.remove(&id);
        owed.recordings.insert(id);
        self.news.notify_one();
    }

    /// `None` once it has a receipt. One that the disk refused is tried on the disk again.
    pub fn ending(&self, id: MatchId) -> Option<MatchEnded> {
        let unsaved = match self.owed().endings.get(&id)? {
            Debt::Pledged => return None,
            Debt::Saved(ending) => return Some(MatchEnded { id, ending: ending.clone() }),
            Debt::InMemory(ending) => MatchEnded { id, ending: ending.clone() },
        };
        self.add_ending(unsaved.clone());
        Some(unsaved)
    }

    /// Reads it from the disk. `None` once it has a receipt, or if no file was ever begun.
    pub fn recording(&self, id: MatchId) -> std::io::Result<Option<Recording>> {
        let read = self.folder.as_ref().map(|folder| folder.read_recording(id)).transpose()?;
        // Files are deleted only after they cease to be owed, so what is still owed was read whole.
        let is_owed = self.owed().recordings.contains(&id);
        Ok(read.filter(|it| is_owed && (it.replay.is_some() || it.log.is_some())))
    }

    /// Forgets an item that needs no more offering, and takes it off the disk.
    pub fn settle(&self, item: Item) {
        match item {
            Item::Ending(id) => drop(self.owed().endings.remove(&id)),
            Item::Recording(id) => drop(self.owed().recordings.remove(&id)),
        }
        self.folder.iter().for_each(|folder| folder.remove(item));
        self.news.notify_one();
    }

    /// Writes an ending to the disk. It is offered whether or not that works.
    fn add_ending(&self, ended: MatchEnded) {
        let saved = self.folder.as_ref().map_or(Ok(()), |folder| folder.write_ending(&ended));
        let MatchEnded { id, ending } = ended;
        let debt = match saved {
            Ok(()) => Debt::Saved(ending),
            Err(cause) => {
                tracing::error!(match_id = %id, %cause, "a result cannot be saved, and waits in memory alone");
                Debt::InMemory(ending)
            }
        };
        self.owed().endings.entry(id).and_modify(|owed| *owed = debt);
        self.news.notify_one();
    }

    fn owed(&self) -> MutexGuard<'_, Owed> {
        self.owed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
