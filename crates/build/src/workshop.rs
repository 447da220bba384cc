//! The folder where the work is done. Every profile and Clippy share it, so each result is made once.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use crate::error::{At, Result};
use crate::files;

/// `OUT_DIR` is at most this far below the target folder: `TRIPLE/PROFILE/build/PACKAGE/HASH/out`.
const OUT_DIR_DEPTH: usize = 6;

pub(crate) struct Workshop {
    folder: PathBuf,
    _lock: File,
}

impl Workshop {
    /// In the target folder that holds `OUT_DIR`, or else in `OUT_DIR` itself.
    pub fn above(out: &Path) -> Result<Self> {
        let marked = |folder: &&Path| {
            ["CACHEDIR.TAG", ".rustc_info.json"].iter().any(|mark| folder.join(mark).exists())
        };
        Self::in_target(out.ancestors().take(OUT_DIR_DEPTH + 1).find(marked).unwrap_or(out))
    }

    pub fn in_target(target: &Path) -> Result<Self> {
        let folder = path::absolute(target.join("matchlock-web")).at(target)?;
        Ok(Self { _lock: lock(&folder)?, folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The folder `name`, filled by `make` unless it was last filled from inputs with this fingerprint.
    pub fn made(
        &self,
        name: &str,
        fingerprint: u64,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let (folder, stamp) = (self.path(name), self.path(&format!("{name}.stamp")));
        let fingerprint = format!("{fingerprint:016x}");
        if !folder.is_dir() || !fs::read_to_string(&stamp).is_ok_and(|last| last == fingerprint) {
            // An interrupted build must not pass for a finished one.
            files::write(&stamp, b"")?;
            files::clear(&folder)?;
            make(&folder)?;
            files::write(&stamp, fingerprint.as_bytes())?;
        }
        Ok(folder)
    }
}

/// Waits for sole use of a folder, which lasts until the file is dropped or the process ends.
pub(crate) fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder).at(folder)?;
    let path = folder.join("lock");
    let file = File::create(&path).at(&path)?;
    file.lock().at(&path)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn work_is_done_again_only_after_a_change_or_a_failure() {
        let target = tempfile::tempdir().unwrap();
        let workshop = Workshop::in_target(target.path()).unwrap();
        let runs = |fingerprint, result: Result<()>| {
            let mut ran = false;
            let _ = workshop.made("pages", fingerprint, |_| {
                ran = true;
                result
            });
            ran
        };
        assert!(runs(1, Ok(())));
        assert!(!runs(1, Ok(())));
        assert!(runs(2, Err(Error::new("broken"))));
        assert!(runs(1, Ok(())));
    }

    #[test]
    fn profiles_share_one_folder() {
        let target = tempfile::tempdir().unwrap();
        files::write(&target.path().join("CACHEDIR.TAG"), b"").unwrap();
        let folder = |out| Workshop::above(&target.path().join(out)).unwrap().folder;
        assert_eq!(folder("debug/build/cli-1/out"), folder("release/build/cli-2/out"));
    }
}
