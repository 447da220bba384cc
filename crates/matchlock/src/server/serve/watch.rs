//! Notices saved changes in the folders of content and views.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};

/// Looking is cheap, and works on every file system and with every editor's way of saving.
const INTERVAL: Duration = Duration::from_millis(250);

/// Files and folders. It also ends a loop of links.
pub const MAX_ENTRIES: usize = 10_000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    pub path: PathBuf,
    pub bytes: u64,
    modified: Option<SystemTime>,
}

pub struct Watch {
    folders: Vec<PathBuf>,
    data: PathBuf,
    stamps: Vec<Stamp>,
}

impl Watch {
    /// Make it before the folders are first read, so that no change is missed.
    pub fn new<'a>(folders: impl Iterator<Item = &'a PathBuf>, data: &Path) -> Option<Self> {
        let watch = Self { folders: folders.cloned().collect(), data: data.to_owned(), stamps: Vec::new() };
        (!watch.folders.is_empty()).then(|| Self { stamps: watch.look(), ..watch })
    }

    /// Calls `changed` after each change, until the other end of `stop` is dropped. It waits for the folders to
    /// rest, so that a file which is half saved is not read.
    pub fn run(mut self, stop: &Receiver<()>, mut changed: impl FnMut()) {
        let mut is_pending = false;
        while stop.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let stamps = self.look();
            let was_pending = std::mem::replace(&mut is_pending, stamps != self.stamps);
            self.stamps = stamps;
            if was_pending && !is_pending {
                changed();
            }
        }
    }

    fn look(&self) -> Vec<Stamp> {
        self.folders.iter().flat_map(|folder| list(folder, &self.data).0).collect()
    }
}

/// The files below a folder, and whether that is all of them. It passes over hidden ones, `node_modules`, and the
/// server's folder of `data`, which changes all the time and holds secrets.
pub fn list(root: &Path, data: &Path) -> (Vec<Stamp>, bool) {
    let data = data.canonicalize().ok();
    let (mut stamps, mut folders, mut seen) = (Vec::new(), vec![root.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(MAX_ENTRIES + 1 - seen) {
            seen += 1;
            let (name, path) = (entry.file_name(), entry.path());
            match path.metadata() {
                _ if name.as_encoded_bytes().starts_with(b".") || name == "node_modules" => {}
                Ok(about) if about.is_dir() && path.canonicalize().ok() != data => folders.push(path),
                Ok(about) if about.is_file() => {
                    stamps.push(Stamp { path, bytes: about.len(), modified: about.modified().ok() });
                }
                _ => {}
            }
        }
    }
    stamps.sort();
    (stamps, seen <= MAX_ENTRIES)
}
