//! The secrets that a server keeps in its data folder. Its first start makes them.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::{env, fs};

use matchlock_backend::OperatorToken;
use matchlock_protocol::ticket::TicketKey;

use crate::server::failure::{Failure, Result};
use crate::server::process;

const ADMIN_VARIABLE: &str = "MATCHLOCK_ADMIN_TOKEN";
const ADMIN_FILE: &str = "admin-token";

/// Enough to hold any token, and to see that a longer text is none.
const MAX_FILE_BYTES: u64 = 1024;

/// As long as one that the server makes.
const SHORTEST_KEY: usize = 64;

/// The admin's, and that of outside hosts.
pub fn tokens(data: &Path) -> Result<(OperatorToken, OperatorToken)> {
    let admin = token(ADMIN_VARIABLE, &data.join(ADMIN_FILE))?;
    let host = token("MATCHLOCK_HOST_TOKEN", &data.join("host-token"))?;
    if admin == host {
        return Err(Failure::refused("the host token is the admin token: give hosts one of their own"));
    }
    Ok((admin, host))
}

/// It names where the token is, and never the token, since a log is read by many.
pub fn how_to_sign_in(origin: &str, data: &Path) -> String {
    let place = match env::var_os(ADMIN_VARIABLE).filter(|text| !text.is_empty()) {
        Some(_) => ADMIN_VARIABLE.to_owned(),
        None => data.join(ADMIN_FILE).display().to_string(),
    };
    format!("sign in to the console at {origin}/console with the token in {place}")
}

/// It is kept, since matches on outside hosts outlast a restart, and so must their passes.
pub fn ticket_key(data: &Path) -> Result<TicketKey> {
    let path = data.join("ticket-key");
    let text = kept(&path)?;
    if text.trim().len() < SHORTEST_KEY {
        return Err(Failure::refused(format!(
            "{}: the key is cut short: delete the file for a new one",
            path.display()
        )));
    }
    Ok(TicketKey::derive(text.trim()))
}

/// The one in the variable, or else the one in the file.
fn token(variable: &str, path: &Path) -> Result<OperatorToken> {
    let (source, text) = match env::var_os(variable).filter(|text| !text.is_empty()) {
        Some(text) => (variable.to_owned(), text.to_string_lossy().into_owned()),
        None => (path.display().to_string(), kept(path)?),
    };
    text.parse().map_err(|cause| Failure::refused(format!("{source}: {cause}")))
}

fn kept(path: &Path) -> Result<String> {
    read_or_create(path, process::hex(process::secret()?)).map_err(|cause| {
        Failure::refused(format!(
            "cannot keep {}: {cause}; choose another folder with --data",
            path.display()
        ))
    })
}

fn read_or_create(path: &Path, fresh: String) -> io::Result<String> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Ok(mut file) => {
            file.write_all(format!("{fresh}\n").as_bytes())?;
            tracing::info!(?path, "made a secret");
            Ok(fresh)
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            io::read_to_string(fs::File::open(path)?.take(MAX_FILE_BYTES))
        }
        Err(error) => Err(error),
    }
}
