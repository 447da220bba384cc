//! A game's content, wherever it is.

use std::path::Path;

#[derive(Clone, Copy)]
pub enum Folder<'a> {
    Disk(&'a Path),
    /// Each file with its path, as in `locales/es.po`.
    Embedded(&'a [(&'a str, &'a [u8])]),
}
