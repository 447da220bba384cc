//! The data folder.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use crate::server::failure::{Failure, Result};

pub const DEFAULT: &str = "matchlock-data";

pub const DATABASE: &str = "matchlock.db";
pub const BLOBS: &str = "blobs";

/// Where the host keeps results and replays until the backend has them.
pub const SPOOL: &str = "spool";

/// Makes the folder, and keeps other servers out for as long as the file is open. A second would take the first's
/// matches for lost.
pub fn claim(folder: &Path) -> Result<File> {
    let refusal = |cause: &dyn std::fmt::Display| {
        Failure::refused(format!(
            "cannot use {}: {cause}; choose another folder with --data",
            folder.display()
        ))
    };
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let lock = lock.map_err(|cause| refusal(&cause))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Err(refusal(&"another server is using it")),
        // Some file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(lock),
    }
}
