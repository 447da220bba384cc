//! Cuts a sheet's text into rows and cells, whatever separates them.

use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use crate::node::Place;
use crate::{Fault, MAX_CELLS, MAX_COLUMNS, Source};

/// Of those that fit equally well, the last is taken.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// A row that is not empty.
pub struct Record {
    /// As a spreadsheet counts: empty rows are rows, and a line break inside a cell begins none.
    pub row: usize,
    /// How many cells were written, with the empty ones at the end.
    pub width: usize,
    /// Without padding and with accents composed, up to the last that is not empty.
    pub cells: Vec<String>,
}

impl Record {
    /// Columns count from 1.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column - 1).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The separator, and the rows.
pub fn split(source: &Rc<Source>) -> Result<(u8, Vec<Record>), Fault> {
    let (separator, text) = separator(&source.text);
    let (text, is_closed) = unpad_quotes(text, separator);
    if !is_closed {
        return Err(end(source).fault("the quote that opens this cell is never closed"));
    }
    let (mut records, mut total) = (Vec::new(), 0);
    for (row, fields) in rows(&text, separator) {
        let length = fields.len() - fields.iter().rev().take_while(|field| trim(field).is_empty()).count();
        total += length;
        if length > MAX_COLUMNS {
            let cause = format!("a sheet may have {MAX_COLUMNS} columns at most");
            return Err(Place::cell(source, row, length).fault(cause));
        } else if total > MAX_CELLS + MAX_COLUMNS {
            return Err(too_many_cells(&source.name));
        } else if length > 0 {
            let cells = fields.iter().take(length).map(|field| trim(field).nfc().collect()).collect();
            records.push(Record { row, width: fields.len(), cells });
        }
    }
    Ok((separator, records))
}

pub fn too_many_cells(name: &str) -> Fault {
    Fault::in_file(name, format_args!("the sheet has more than {MAX_CELLS} cells"))
}

/// The cell in which the text ends.
pub fn end(source: &Rc<Source>) -> Place {
    let text = format!("{}?", source.text);
    let (separator, text) = separator(&text);
    let last = rows(&unpad_quotes(text, separator).0, separator).last();
    let (row, column) = last.map_or((1, 1), |(row, fields)| (row, fields.len()));
    Place::cell(source, row, column)
}

fn trim(field: &str) -> &str {
    field.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'))
}

/// The one that a line `sep=;` names, or else the one that splits the most rows. With it comes the text of the rows.
fn separator(text: &str) -> (u8, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if let [b's', b'e', b'p', b'=', named, ..] = first.trim_start_matches('"').to_ascii_lowercase().as_bytes()
        && (named.is_ascii_punctuation() && *named != b'"' || *named == b'\t')
    {
        return (*named, rest);
    }
    let fit = |&separator: &u8| {
        let widths = rows(text, separator).map(|(_, fields)| fields.len()).filter(|&width| width > 1);
        widths.fold((0, 0), |(rows, cells), width| (rows + 1, cells + width))
    };
    (SEPARATORS.into_iter().max_by_key(fit).expect("there are separators"), text)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // Text that is cut at ASCII letters stays text, so there are no errors.
    reader.into_records().flatten().scan(0, |row, fields| {
        // The reader passes over empty lines, and counts them to the record after them.
        let start = fields.position().map_or(0, |position| position.byte() as usize);
        *row += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Some((*row, fields))
    })
}

/// Takes out the spaces before opening quotes, and tells whether the last quote is closed. The `csv` crate would split
/// `a, "b, c"` in three, and take the rest of the file for one cell after a stray quote.
fn unpad_quotes(text: &str, separator: u8) -> (String, bool) {
    #[derive(Clone, Copy, PartialEq)]
    enum At {
        Start,
        Bare,
        Quoted,
        Closed,
    }

    let (mut unpadded, mut at) = (String::with_capacity(text.len()), At::Start);
    for letter in text.chars() {
        at = match (at, letter) {
            (At::Quoted, '"') => At::Closed,
            (At::Quoted, _) | (At::Start | At::Closed, '"') => At::Quoted,
            (At::Start, ' ') => continue,
            _ if letter == '\n' || letter == char::from(separator) => At::Start,
            _ => At::Bare,
        };
        unpadded.push(letter);
    }
    (unpadded, at != At::Quoted)
}
