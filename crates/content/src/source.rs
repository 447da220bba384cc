//! A file's bytes as text, with its lines.

use std::fmt::Display;

use crate::{Fault, MAX_FILE_BYTES};

/// A file's place in the content: `rules`, or `abilities.leap` for one in a folder. It is `None` for what is no content
/// file: editors and macOS leave hidden files about.
pub fn stem(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let (stem, _) = name.rsplit_once('.').filter(|&(_, ending)| ending == "toml" || is_sheet(&name))?;
    let is_hidden = name.split('/').any(|part| part.starts_with('.') || part.starts_with("~$"));
    (!is_hidden && name.matches('/').count() <= 1).then(|| stem.replace('/', "."))
}

pub fn is_sheet(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| matches!(&*ending.to_lowercase(), "csv" | "tsv"))
}

/// The folder that a file is in, if any.
pub fn folder(name: &str) -> Option<&str> {
    name.split_once('/').map(|(folder, _)| folder)
}

fn too_large(name: &str) -> Fault {
    Fault::in_file(name, format_args!("the file is over {} MiB", MAX_FILE_BYTES >> 20))
}

pub struct Source {
    pub name: String,
    /// Every line ends in `\n` alone, so a file packs to the same bytes wherever it was saved.
    pub text: String,
    line_starts: Vec<usize>,
}

pub const NOT_TEXT: &str = "this is not UTF-8 text: save the file as UTF-8";

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.to_owned(), text, line_starts }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        match Self::decode_start(name, bytes)? {
            (source, true) => Ok(source),
            (source, false) => Err(source.fault(source.text.len(), NOT_TEXT)),
        }
    }

    /// As much of the file as is text, and whether that is all of it.
    pub fn decode_start(name: &str, bytes: &[u8]) -> Result<(Self, bool), Fault> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large(name));
        }
        let (text, whole) = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            _ if has_zeros_at(1, bytes) => utf16(bytes, u16::from_le_bytes),
            _ if has_zeros_at(0, bytes) => utf16(bytes, u16::from_be_bytes),
            _ => utf8(bytes),
        };
        let end = text.find('\0').unwrap_or(text.len());
        Ok((Self::new(name, &text[..end]), whole && end == text.len()))
    }

    pub fn fault(&self, offset: usize, cause: impl Display) -> Fault {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column = self.text[self.line_starts[line - 1]..offset].chars().count() + 1;
        Fault { position: Some((line, column)), ..Fault::in_file(&self.name, cause) }
    }
}

/// In UTF-16, one half of each digit, separator and Latin letter is zero.
fn has_zeros_at(half: usize, bytes: &[u8]) -> bool {
    let units = bytes.as_chunks::<2>().0;
    let zeros = |half: usize| units.iter().filter(|unit| unit[half] == 0).count();
    zeros(half) > (units.len() / 8).max(zeros(1 - half)).max(1)
}

/// The text up to the first wrong byte, and whether that is all of it.
fn utf8(bytes: &[u8]) -> (String, bool) {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    (valid.to_owned(), valid.len() == bytes.len())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    let whole = text.encode_utf16().count() * 2 == bytes.len();
    (text, whole)
}
