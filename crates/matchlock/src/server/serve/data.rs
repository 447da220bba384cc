//! Where the server keeps things.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use matchlock_store::Location;

use super::{Options, config};
use crate::server::failure::{Failure, Result};
use crate::server::values;

const DEFAULT: &str = "matchlock-data";

pub const DATABASE: &str = "matchlock.db";
pub const BLOBS: &str = "blobs";

/// Where the host keeps results and replays until the backend has them.
pub const SPOOL: &str = "spool";

// The flags that `serve` and `backup` share. URLs stay text, since the parser of flags would quote a wrong one,
// password and all.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Places {
    /// The folder for what the server keeps [default: matchlock-data]
    #[arg(long, env = "MATCHLOCK_DATA", value_name = "DIR")]
    pub(super) data: Option<PathBuf>,

    /// postgres://USER:PASSWORD@HOST/NAME, or sqlite://FILE [default: SQLite in the data folder]
    #[arg(long, env = "MATCHLOCK_DATABASE", hide_env_values = true, value_name = "URL")]
    pub(super) database: Option<String>,

    /// The folder for replays, as a path or file://PATH [default: blobs, in the data folder]
    #[arg(long, env = "MATCHLOCK_BLOBS", hide_env_values = true, value_name = "URL")]
    pub(super) blobs: Option<String>,

    /// A TOML file with a key for any of the server's flags
    #[arg(long, env = "MATCHLOCK_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
}

pub struct Storage {
    pub data: PathBuf,
    pub database: Location,
    pub blobs: PathBuf,
}

impl Places {
    pub fn find(self) -> Result<Storage> {
        let file = self.read_config()?;
        self.settle(file.places)
    }

    pub(super) fn read_config(&self) -> Result<Options> {
        Ok(self.config.as_deref().map(config::read).transpose()?.unwrap_or_default())
    }

    pub(super) fn settle(self, file: Self) -> Result<Storage> {
        let wrong = |flag: &'static str| move |cause| Failure::WrongCall(format!("{flag}: {cause}"));
        let data = self.data.or(file.data).unwrap_or_else(|| DEFAULT.into());
        let database = self.database.or(file.database).map(|url| url.parse()).transpose();
        let blobs = self.blobs.or(file.blobs).map(|url| values::blobs(&url)).transpose();
        Ok(Storage {
            database: database.map_err(wrong("--database"))?.unwrap_or(Location::Sqlite(data.join(DATABASE))),
            blobs: blobs.map_err(wrong("--blobs"))?.unwrap_or(data.join(BLOBS)),
            data,
        })
    }
}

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
