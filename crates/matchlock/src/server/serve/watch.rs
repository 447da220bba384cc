//! Notices saved changes in a folder of content.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};

/// Looking is cheap, and works on every file system and with every editor's way of saving.
const INTERVAL: Duration = Duration::from_millis(250);

/// A folder for each game, its files, and those in a folder of its own.
const DEPTH: u32 = 3;
const MAX_ENTRIES: usize = 10_000;

type Stamp = (PathBuf, u64, Option<SystemTime>);

pub struct Watch {
    folder: PathBuf,
    stamps: Vec<Stamp>,
}

impl Watch {
    /// Make it before the folder is first read, so that no change is missed.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), stamps: stamps(folder) }
    }

    /// Calls `changed` after each change, until the other end of `stop` is dropped. It waits for the folder to
    /// rest, so that a file which is half saved is not read.
    pub fn run(mut self, stop: &Receiver<()>, mut changed: impl FnMut()) {
        let mut is_pending = false;
        while stop.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let before = std::mem::replace(&mut self.stamps, stamps(&self.folder));
            let was_pending = std::mem::replace(&mut is_pending, before != self.stamps);
            if was_pending && !is_pending {
                changed();
            }
        }
    }
}

fn stamps(root: &Path) -> Vec<Stamp> {
    let (mut stamps, mut folders, mut seen) = (Vec::new(), vec![(root.to_owned(), 1)], 0);
    while let Some((folder, depth)) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(MAX_ENTRIES - seen) {
            let (path, Ok(about)) = (entry.path(), entry.path().metadata()) else { continue };
            seen += 1;
            if about.is_dir() && depth < DEPTH {
                folders.push((path, depth + 1));
            } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                stamps.push((path, about.len(), about.modified().ok()));
            }
        }
    }
    stamps.sort();
    stamps
}
