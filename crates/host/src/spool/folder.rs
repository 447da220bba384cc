//! The spool's files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{MatchEnded, Recording};

use super::Item;

pub struct Folder(PathBuf);

/// What an earlier process did not hand over.
#[derive(Default)]
pub struct Leftovers {
    pub endings: Vec<MatchEnded>,
    pub recordings: BTreeSet<MatchId>,
}

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes the folder if need be. Files of other names are left alone.
    pub fn survey(&self) -> io::Result<Leftovers> {
        fs::create_dir_all(&self.0)?;
        let mut left = Leftovers::default();
        for entry in fs::read_dir(&self.0)? {
            let entry = entry?;
            let (name, path) = (entry.file_name(), entry.path());
            let Some((number, kind)) = name.to_str().and_then(|name| name.split_once('.')) else { continue };
            let Ok(id) = number.parse().map(MatchId) else { continue };
            match kind {
                "replay" | "log" => drop(left.recordings.insert(id)),
                // A draft that is whole is as good as the result that it was about to become.
                "result" | "result.part" => match self.recover_ending(id, &path) {
                    Ok(ended) => left.endings.push(ended),
                    Err(cause) => tracing::error!(path = %path.display(), %cause, "a result cannot be read"),
                },
                "replay.part" => remove(&path),
                _ => {}
            }
        }
        Ok(left)
    }

    /// The file appears whole, and is on the disk when this returns.
    pub fn write_ending(&self, ended: &MatchEnded) -> io::Result<()> {
        let path = self.result_path(ended.id);
        let draft = path.with_added_extension("part");
        let mut file = File::create(&draft)?;
        file.write_all(&rmp_serde::to_vec_named(ended).map_err(io::Error::other)?)?;
        file.sync_all()?;
        fs::rename(draft, path)?;
        // Only Unix can open a folder, and only it needs that to make a name last.
        if cfg!(unix) { File::open(&self.0)?.sync_all() } else { Ok(()) }
    }

    pub fn read_recording(&self, id: MatchId) -> io::Result<Recording> {
        let read = |name: String| {
            let path = self.0.join(name);
            match fs::metadata(&path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
                // Reading a pipe or a device might never end.
                Ok(found) if !found.is_file() => {
                    Err(io::Error::other(format!("{} is no file", path.display())))
                }
                _ => fs::read(path).map(Some),
            }
        };
        Ok(Recording { id, replay: read(id.replay_file())?, log: read(id.log_file())? })
    }

    pub fn remove(&self, item: Item) {
        let paths = match item {
            Item::Ending(id) => vec![self.result_path(id)],
            // The replay goes last, so that a crash in between leaves the better file to be offered again.
            Item::Recording(id) => vec![self.0.join(id.log_file()), self.0.join(id.replay_file())],
        };
        for path in paths {
            remove(&path.with_added_extension("part"));
            remove(&path);
        }
    }

    fn recover_ending(&self, id: MatchId, path: &Path) -> io::Result<MatchEnded> {
        let ended = rmp_serde::from_slice::<MatchEnded>(&fs::read(path)?).map_err(io::Error::other);
        match ended {
            Ok(ended) if ended.id != id => Err(io::Error::other(format!("it is that of match {}", ended.id))),
            Err(_) if path != self.result_path(id) => ended.inspect_err(|_| remove(path)),
            ended => ended,
        }
    }

    fn result_path(&self, id: MatchId) -> PathBuf {
        self.0.join(format!("{id}.result"))
    }
}

/// What stays is offered again after a restart, which a backend must bear anyway.
fn remove(path: &Path) {
    if let Err(cause) = fs::remove_file(path)
        && cause.kind() != ErrorKind::NotFound
    {
        tracing::warn!(path = %path.display(), %cause, "a file cannot be deleted");
    }
}
