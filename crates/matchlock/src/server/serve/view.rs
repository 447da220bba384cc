//! Reads a view from its folder, for `--view`.

use std::fs;
use std::path::{Path, PathBuf};

use super::watch::{self, MAX_ENTRIES};
use crate::server::failure::{Failure, Result};
use crate::server::games::{AnyGame, Games};

/// It is all held in memory.
const MAX_BYTES: u64 = 256 << 20;

/// Whose views a folder holds, as for content. With a view.js of its own, any folders in it are that view's.
pub fn owners<'a>(folder: &Path, games: &'a Games) -> Result<Vec<(&'a dyn AnyGame, PathBuf)>> {
    match folder.join("view.js").is_file() {
        true => Ok(vec![(games.find(None)?, folder.to_owned())]),
        false => games.content_in(folder),
    }
}

/// Each file's path below the folder, with `/` between the parts, and its bytes.
pub fn read(folder: &Path, data: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let refuse = |cause: &str| Err(Failure::refused(format!("{}: {cause}", folder.display())));
    if !folder.join("view.js").is_file() {
        return refuse(
            "there is no view.js here; for an npm package, give --view the folder that its build writes",
        );
    }
    let (files, is_whole) = watch::list(folder, data);
    if !is_whole || files.iter().map(|file| file.bytes).sum::<u64>() > MAX_BYTES {
        return refuse(&format!("a view may have {MAX_ENTRIES} files and {} MiB", MAX_BYTES >> 20));
    }
    let read = files.iter().map(|watch::Stamp { path, .. }| {
        let parts = path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy());
        let bytes =
            fs::read(path).map_err(|cause| Failure::refused(format!("{}: {cause}", path.display())))?;
        Ok((parts.collect::<Vec<_>>().join("/"), bytes))
    });
    read.collect()
}
