//! Why a build failed.

use std::path::Path;
use std::{fmt, io};

/// What went wrong, and what to do about it.
#[derive(Debug)]
pub struct Error {
    message: String,
    /// Whether the compiler has refused the game's code.
    pub(crate) is_in_code: bool,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_in_code: false }
    }

    /// For the failure of a Cargo that was building the game.
    pub(crate) fn of_cargo(self) -> Self {
        Self { is_in_code: self.message.contains("could not compile"), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Names the file that an operation failed on.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::new(format!("{}: {cause}", path.display())))
    }
}
