//! Finds a sheet's header, and reads the names of its columns.

use std::rc::Rc;

use matchlock_core::shorten;

use super::records::Record;
use super::{VALUE, cell, column_name};
use crate::node::Place;
use crate::{ContentError, MAX_DEPTH, Source};

/// How many rows of details may stand above a header.
const LONGEST_PREAMBLE: usize = 10;

pub struct Column {
    /// From 1.
    pub number: usize,
    /// `Ammo.Reload Time` is `ammo`, `reload_time`.
    pub path: Vec<String>,
}

/// The header, and the rows below it. A title has one cell. Details such as `Exported, 1 May` have more, but are
/// narrower than the table and set off from it by an empty row.
pub fn find(records: &[Record]) -> Option<(&Record, &[Record])> {
    let is_header = |record: &Record| {
        record.filled().count() > 1 || record.filled().all(|cell| cell.eq_ignore_ascii_case(VALUE))
    };
    let follows_details = |&index: &usize| {
        let (above, record) = (&records[..index], &records[index]);
        record.row > records[index - 1].row + 1
            && above.iter().all(|other| other.filled().count() < record.filled().count())
            && above.iter().all(|other| other.cells.len() < record.cells.len())
            && records[index + 1..].iter().any(|below| below.cells.len() == record.cells.len())
            && record.filled().all(cell::is_plain_text)
    };
    let first = records.iter().position(is_header).unwrap_or(0);
    let index = (first + 1..records.len().min(LONGEST_PREAMBLE + 1)).find(follows_details).unwrap_or(first);
    records[index..].split_first()
}

/// Those that hold content: neither the empty ones nor notes, whose headers begin with `#`.
pub fn columns(source: &Rc<Source>, header: &Record, body: &[Record]) -> Result<Vec<Column>, ContentError> {
    let width = body.iter().chain([header]).map(|record| record.cells.len()).max().unwrap_or(0);
    let (mut columns, mut faults) = (Vec::<Column>::new(), Vec::new());
    for number in 1..=width {
        let mut refuse = |row, cause: String| faults.push(Place::cell(source, row, number).fault(cause));
        let name = header.cell(number);
        if name.is_empty() {
            match body.iter().find(|record| !record.cell(number).is_empty()) {
                Some(_) if columns.is_empty() => {
                    columns.push(Column { number, path: vec!["key".to_owned()] })
                }
                Some(record) => refuse(
                    record.row,
                    format!(
                        "this column has no name in row {}, which is taken for the header: name it, or begin its name \
                         with `#` if it holds notes",
                        header.row
                    ),
                ),
                None => {}
            }
        } else if !name.starts_with('#') || cell::is_error(name) {
            match path(name, header, &columns) {
                Ok(path) => columns.push(Column { number, path }),
                Err(cause) => refuse(header.row, format!("the header `{}` {cause}", shorten(name))),
            }
        }
    }
    ContentError::unless_empty(faults).map(|()| columns)
}

fn path(name: &str, header: &Record, earlier: &[Column]) -> Result<Vec<String>, String> {
    let dotted = name.to_lowercase().replace('[', ".").replace(']', "");
    let path: Vec<_> =
        dotted.split('.').map(|key| key.split_whitespace().collect::<Vec<_>>().join("_")).collect();
    let begins_a_list = || header.filled().any(|other| other == "0" || other.starts_with("0."));
    let is_index = path[0].bytes().all(|byte| byte.is_ascii_digit()) && begins_a_list();
    if !cell::is_plain_text(name) && !is_index {
        Err(format!("is no name: the table needs a header, such as `key,{VALUE}`"))
    } else if path.iter().any(String::is_empty) {
        Err("lacks a name before or after a dot".to_owned())
    } else if path.len() > MAX_DEPTH {
        Err(format!("lies more than {MAX_DEPTH} tables and lists deep"))
    } else if let Some(twin) = earlier.iter().find(|column| column.path == path) {
        Err(format!("is also that of column {}", column_name(twin.number)))
    } else {
        Ok(path)
    }
}
