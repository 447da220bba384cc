//! The files in the host's spool, and how much of each may be seen. Its functions read the disk.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use matchlock_api::replays::Footage;
use matchlock_protocol::admission::MatchId;
use matchlock_replay::{MarkKind, Prefix, Replay};
use matchlock_store::read_range;

pub struct Shelf {
    folder: PathBuf,
    spectator_delay: Duration,
    /// By name.
    read: Mutex<HashMap<String, Arc<Spooled>>>,
    /// Held while replays are read for a heatmap.
    pub surveying: Arc<tokio::sync::Mutex<()>>,
}

/// A file as it was when it was read. It stays open, so a download outlasts its delivery.
pub struct Spooled {
    pub footage: Footage,
    file: Mutex<File>,
    length: u64,
    /// While its match runs.
    prefix: Option<Prefix>,
}

impl Shelf {
    pub fn new(folder: PathBuf, spectator_delay: Duration) -> Self {
        Self { folder, spectator_delay, read: Mutex::default(), surveying: Arc::default() }
    }

    /// A match's replay, or its log while that is all there is.
    pub fn find(&self, id: MatchId) -> Option<Arc<Spooled>> {
        self.find_file(id.replay_file()).or_else(|| self.find_file(id.log_file()))
    }

    /// One that is not closed is taken to be live.
    pub fn find_file(&self, name: String) -> Option<Arc<Spooled>> {
        let path = self.folder.join(&name);
        let length = path.metadata().ok()?.len();
        if let Some(known) = self.read().get(&name).filter(|known| known.length == length) {
            return Some(known.clone());
        }
        let (file, mut replay) = (File::open(&path).ok()?, Replay::open(&path).ok()?);
        // The file's newest tick is past, so what is a delay older than it is at least that old.
        let delay = (self.spectator_delay.as_secs_f64() * f64::from(replay.tick_rate())).ceil() as u32;
        let prefix = (!replay.is_closed()).then(|| replay.delayed(delay)).transpose().ok()?;
        let footage = footage(
            &replay,
            file.metadata().ok()?.len(),
            prefix.as_ref().map(|it| (it, self.spectator_delay)),
        );
        let spooled = Arc::new(Spooled { footage, file: Mutex::new(file), length, prefix });
        self.read().insert(name, spooled.clone());
        Some(spooled)
    }

    /// Lets go of the files that have been delivered.
    pub fn tidy(&self) {
        self.read().retain(|name, _| self.folder.join(name).exists());
    }

    fn read(&self) -> MutexGuard<'_, HashMap<String, Arc<Spooled>>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Spooled {
    pub fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = read_range(&mut file, range.clone())?;
        self.prefix.iter().for_each(|prefix| prefix.conceal(range.start, &mut bytes));
        Ok(bytes)
    }
}

/// For a running match, `live` gives the part that may be seen, and the delay.
pub fn footage(replay: &Replay, bytes: u64, live: Option<(&Prefix, Duration)>) -> Footage {
    let last = live.map_or(replay.ticks().map(|ticks| *ticks.end()), |(prefix, _)| prefix.last_tick);
    let seen = replay.marks().iter().filter(|mark| Some(mark.tick) <= last);
    let highlights =
        seen.filter_map(|mark| if let MarkKind::Highlight(it) = &mark.kind { Some(&it.name) } else { None });
    let kinds: BTreeSet<_> = highlights.clone().map(|name| name.to_string()).collect();
    let header = replay.header();
    Footage {
        seconds: last
            .map_or(0.0, |last| f64::from(last.since(header.terms.start)) / f64::from(header.tick_rate)),
        bytes: live.map_or(bytes, |(prefix, _)| prefix.bytes),
        live: live.is_some(),
        delay_seconds: live.map_or(0.0, |(_, delay)| delay.as_secs_f64()),
        log: header.is_log,
        highlights: highlights.count() as u32,
        highlight_kinds: kinds.into_iter().collect(),
        outcome: replay
            .outcome()
            .filter(|_| live.is_none())
            .and_then(|outcome| serde_json::to_value(outcome).ok()),
    }
}
