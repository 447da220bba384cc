//! Large files that never change, in a folder. Its functions block.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// A key is the server's own making, such as `replays/1.replay`.
#[derive(Debug, Clone)]
pub struct Blobs {
    folder: PathBuf,
    /// Two writers of one key would share its draft.
    writing: Arc<[Mutex<()>; 64]>,
}

impl Blobs {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, writing: Arc::new([const { Mutex::new(()) }; 64]) }
    }

    pub fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let lock = &self.writing[key.bytes().map(usize::from).sum::<usize>() % self.writing.len()];
        let _turn = lock.lock().unwrap_or_else(PoisonError::into_inner);
        write_whole(&self.folder.join(key), |file| file.write_all(bytes))
    }

    pub fn size(&self, key: &str) -> io::Result<u64> {
        Ok(self.folder.join(key).metadata()?.len())
    }

    pub fn read(&self, key: &str, range: Range<u64>) -> io::Result<Vec<u8>> {
        read_range(&mut File::open(self.folder.join(key))?, range)
    }

    /// One that is not there is no error.
    pub fn delete(&self, key: &str) -> io::Result<()> {
        match fs::remove_file(self.folder.join(key)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            done => done,
        }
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
    let (folder, draft) = (path.parent().unwrap_or(path), path.with_added_extension("part"));
    fs::create_dir_all(folder)?;
    let written = File::create(&draft).and_then(|mut file| fill(&mut file).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
