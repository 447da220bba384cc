//! Takes content files from a disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{Fault, MAX_FILE_BYTES, MAX_FILES, source};

/// The name and bytes of each TOML file in a folder, and in those of its folders that are named after `fields`.
pub fn read(root: &Path, fields: &[&str]) -> Result<Vec<(String, Vec<u8>)>, Fault> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        let unreadable =
            |cause| Fault::in_file(&folder, format_args!("cannot read the content folder: {cause}"));
        for entry in fs::read_dir(root.join(&folder)).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = format!("{folder}{}", entry.file_name().to_string_lossy());
            if fields.iter().any(|field| field.eq_ignore_ascii_case(&name)) && entry.path().is_dir() {
                folders.push(name + "/");
            } else if source::stem(&name).is_some() {
                if files.len() == MAX_FILES {
                    return Err(Fault::general(too_many_files()));
                }
                let bytes = read_file(&entry.path())
                    .map_err(|cause| Fault::in_file(&name, format_args!("cannot read the file: {cause}")))?;
                files.push((name, bytes));
            }
        }
    }
    files.sort();
    Ok(files)
}

pub fn too_many_files() -> String {
    format!("there are more than {MAX_FILES} TOML files")
}

/// Reads one byte past the limit, which is enough to refuse the file.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
