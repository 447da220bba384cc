//! Takes content files from a disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{Fault, MAX_FILE_BYTES, MAX_FILES, source};

/// The name and bytes of each TOML file in a folder.
pub fn read(folder: &Path) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let unreadable = |cause| Fault::general(format!("cannot read the content folder: {cause}"));
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if source::stem(&name).is_none() {
            continue;
        }
        if files.len() == MAX_FILES {
            return Err(Fault::general(too_many_files()));
        }
        let bytes = read_bounded(&entry.path())
            .map_err(|cause| Fault::in_file(&name, format_args!("cannot read the file: {cause}")))?;
        files.push((name, bytes));
    }
    files.sort();
    Ok(files)
}

pub fn too_many_files() -> String {
    format!("there are more than {MAX_FILES} TOML files")
}

/// Reads one byte past the limit, which is enough to refuse the file.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
