//! The admin token.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::{env, fs};

use matchlock_backend::AdminToken;

use crate::server::failure::{Failure, Result};
use crate::server::process;

const VARIABLE: &str = "MATCHLOCK_ADMIN_TOKEN";
const FILE: &str = "admin-token";

/// Enough to hold any token, and to see that a longer text is none.
const MAX_FILE_BYTES: u64 = 1024;

/// The token in the variable, or else the one in the data folder, which the first start makes.
pub fn token(data: &Path) -> Result<AdminToken> {
    if let Some(text) = env::var_os(VARIABLE).filter(|text| !text.is_empty()) {
        return text
            .to_string_lossy()
            .parse()
            .map_err(|cause| Failure::refused(format!("{VARIABLE}: {cause}")));
    }
    let (path, fresh) = (data.join(FILE), process::hex(process::secret()?));
    let text = read_or_create(&path, fresh).map_err(|cause| {
        Failure::refused(format!(
            "cannot keep {}: {cause}; choose another folder with --data",
            path.display()
        ))
    })?;
    text.parse().map_err(|cause| Failure::refused(format!("{}: {cause}", path.display())))
}

fn read_or_create(path: &Path, fresh: String) -> io::Result<String> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Ok(mut file) => {
            file.write_all(format!("{fresh}\n").as_bytes())?;
            tracing::info!(?path, "made an admin token");
            Ok(fresh)
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            io::read_to_string(fs::File::open(path)?.take(MAX_FILE_BYTES))
        }
        Err(error) => Err(error),
    }
}
