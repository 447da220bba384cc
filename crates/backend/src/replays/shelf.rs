//! Which replays there are, and how much of each may be seen. Its functions read the disk.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::ops::Bound;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use matchlock_core::Outcome;
use matchlock_protocol::admission::MatchId;
use matchlock_replay::{MarkKind, Prefix, Replay, ReplayError};
use serde::Serialize;

use crate::problem::Problem;

/// One request for a page opens at most so many files, and then gives a cursor.
const MOST_EXAMINED: usize = 1000;

#[derive(Debug, Clone, Serialize)]
pub struct Summary {
    pub id: String,
    pub game: String,
    mode: String,
    started_at: u64,
    /// These two, and `highlights`, count only what may be seen so far.
    seconds: f64,
    pub bytes: u64,
    live: bool,
    /// Whether there is only a log of inputs so far.
    log: bool,
    delay_seconds: f64,
    seats: usize,
    people: usize,
    highlights: usize,
    outcome: Option<Outcome>,
}

pub struct Entry {
    pub path: PathBuf,
    pub summary: Summary,
    /// While its match runs.
    pub prefix: Option<Prefix>,
    /// Of the file, when it was read.
    length: u64,
    /// Whether its match was running then.
    was_running: bool,
}

#[derive(Default, Clone)]
struct Slot {
    is_running: bool,
    entry: Option<Arc<Entry>>,
}

pub struct Shelf {
    folder: PathBuf,
    spectator_delay: Duration,
    /// Ids rise with time. A file that is not listed here is never served, so none can be taken for finished.
    slots: Mutex<BTreeMap<MatchId, Slot>>,
}

impl Shelf {
    pub fn open(folder: PathBuf, spectator_delay: Duration) -> Self {
        let id = |name: &OsStr| {
            let (id, _) =
                name.to_str()?.split_once('.').filter(|(_, kind)| ["replay", "log"].contains(kind))?;
            id.parse().ok().map(MatchId)
        };
        let files = folder.read_dir().into_iter().flatten().flatten();
        let slots = files.filter_map(|file| Some((id(&file.file_name())?, Slot::default()))).collect();
        Self { folder, spectator_delay, slots: Mutex::new(slots) }
    }

    pub fn match_opened(&self, id: MatchId) {
        self.slots().insert(id, Slot { is_running: true, entry: None });
    }

    pub fn match_ended(&self, id: MatchId) {
        self.slots().insert(id, Slot::default());
    }

    /// The newest that are older than `before`, and where the next page begins.
    pub fn page(
        &self,
        game: Option<&str>,
        before: Option<MatchId>,
        limit: usize,
    ) -> (Vec<Summary>, Option<MatchId>) {
        let older = (Bound::Unbounded, before.map_or(Bound::Unbounded, Bound::Excluded));
        let ids: Vec<_> =
            self.slots().range(older).rev().take(MOST_EXAMINED + 1).map(|(&id, _)| id).collect();
        let mut found = Vec::new();
        for (&id, examined) in ids.iter().zip(1..) {
            let entry = self.find(id).ok();
            let entry = entry.filter(|it| game.is_none_or(|game| it.summary.game.eq_ignore_ascii_case(game)));
            found.extend(entry.map(|entry| entry.summary.clone()));
            if examined < ids.len() && (found.len() == limit || examined == MOST_EXAMINED) {
                return (found, Some(id));
            }
        }
        (found, None)
    }

    /// A match's replay, or its log while that is all there is.
    pub fn find(&self, id: MatchId) -> Result<Arc<Entry>, Problem> {
        let is_made = self.folder.join(id.replay_file()).exists();
        self.find_file(id, if is_made { id.replay_file() } else { id.log_file() })
    }

    pub fn find_file(&self, id: MatchId, name: String) -> Result<Arc<Entry>, Problem> {
        let missing = |detail: &str| Problem::new(StatusCode::NOT_FOUND, format!("match {id} {detail}"));
        let slot = self.slots().get(&id).cloned().ok_or_else(|| missing("has no replay on this server"))?;
        let path = self.folder.join(name);
        let is_running = slot.is_running || self.is_being_written(id);
        let length = match path.metadata() {
            Ok(metadata) => metadata.len(),
            Err(_) if is_running => return Err(missing("has no replay yet")),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                return Err(missing("has no replay on this server"));
            }
            Err(cause) => return Err(Problem::internal(cause)),
        };
        if let Some(entry) = slot
            .entry
            .filter(|entry| (&entry.path, entry.length, entry.was_running) == (&path, length, is_running))
        {
            return Ok(entry);
        }
        let entry = self.read(id, path, length, is_running);
        let entry =
            Arc::new(entry.map_err(|cause| missing(&format!("has a replay that cannot be read: {cause}")))?);
        if let Some(now) = self.slots().get_mut(&id) {
            now.entry = Some(entry.clone());
        }
        Ok(entry)
    }

    fn read(&self, id: MatchId, path: PathBuf, length: u64, is_running: bool) -> Result<Entry, ReplayError> {
        let mut replay = Replay::open(&path)?;
        let (rate, delay) = (f64::from(replay.tick_rate()), self.spectator_delay.as_secs_f64());
        let live = is_running && !replay.is_closed();
        // The file's newest tick is past, so what is a delay older than it is at least that old.
        let prefix = live.then(|| replay.delayed((delay * rate).ceil() as u32)).transpose()?;
        let last =
            prefix.as_ref().map_or(replay.ticks().map(|ticks| *ticks.end()), |prefix| prefix.last_tick);
        let seen = replay.marks().iter().filter(|mark| Some(mark.tick) <= last);
        let header = replay.header();
        let summary = Summary {
            id: id.to_string(),
            game: header.game.clone(),
            mode: header.terms.mode.clone(),
            started_at: header.started_at,
            seconds: last.map_or(0.0, |last| f64::from(last.since(header.terms.start)) / rate),
            bytes: prefix
                .as_ref()
                .map_or_else(|| path.metadata().map(|it| it.len()), |prefix| Ok(prefix.bytes))?,
            live,
            log: header.is_log,
            delay_seconds: if live { delay } else { 0.0 },
            seats: header.roster.len(),
            people: replay.players().iter().flatten().count(),
            highlights: seen.filter(|mark| matches!(mark.kind, MarkKind::Highlight(_))).count(),
            outcome: replay.outcome().filter(|_| !live).cloned(),
        };
        Ok(Entry { path, summary, prefix, length, was_running: is_running })
    }

    /// By any host: another server may share the folder, and a file is closed a moment after its match has ended.
    fn is_being_written(&self, id: MatchId) -> bool {
        let lock = File::open(self.folder.join(id.lock_file()));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn slots(&self) -> MutexGuard<'_, BTreeMap<MatchId, Slot>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
