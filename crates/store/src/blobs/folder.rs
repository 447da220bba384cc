//! Blobs as files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Keeper;

const DRAFT: &str = "part";

pub struct Folder {
    path: PathBuf,
    /// Two writers of one key would share its draft.
    writing: [Mutex<()>; 64],
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, writing: [const { Mutex::new(()) }; 64] }
    }

    fn gather(&self, prefix: &str, keys: &mut Vec<String>) -> io::Result<()> {
        let entries = match self.path.join(prefix).read_dir() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
            entries => entries?,
        };
        for entry in entries {
            let entry = entry?;
            let key = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.gather(&format!("{key}/"), keys)?;
            } else if entry.path().extension().is_none_or(|extension| extension != DRAFT) {
                keys.push(key);
            }
        }
        Ok(())
    }
}

impl Keeper for Folder {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let lock = &self.writing[key.bytes().map(usize::from).sum::<usize>() % self.writing.len()];
        let _turn = lock.lock().unwrap_or_else(PoisonError::into_inner);
        write_whole(&self.path.join(key), |file| file.write_all(bytes))
    }

    fn size(&self, key: &str) -> io::Result<u64> {
        Ok(self.path.join(key).metadata()?.len())
    }

    fn read(&self, key: &str, range: Range<u64>) -> io::Result<Vec<u8>> {
        read_range(&mut File::open(self.path.join(key))?, range)
    }

    fn delete(&self, key: &str) -> io::Result<()> {
        fs::remove_file(self.path.join(key))
    }

    fn keys(&self) -> io::Result<Vec<String>> {
        let mut keys = Vec::new();
        self.gather("", &mut keys).map(|()| keys)
    }
}

/// A range past the file's end is an error.
pub fn read_range(file: &mut File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    file.seek(SeekFrom::Start(range.start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The file appears whole or not at all, and is on disk when this returns.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let (folder, draft) = (path.parent().unwrap_or(path), path.with_added_extension(DRAFT));
    fs::create_dir_all(folder)?;
    let written = File::create(&draft).and_then(|mut file| fill(&mut file).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
