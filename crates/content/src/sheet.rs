//! A table that a spreadsheet saved.
//!
//! It is read without the game's types, which see only the result. So it can be written back in one form for any game,
//! and that form loads as the original does.

mod cell;
mod header;
mod number;
mod records;
mod shape;

use std::rc::Rc;

use matchlock_core::shorten;

pub use self::cell::{Cell, Meaning};
use self::header::Column;
use self::number::Convention;
use self::records::Record;
pub use self::shape::{Shape, Unshaped};
use crate::node::{Node, Place, Value};
use crate::{ContentError, Fault, MAX_CELLS, Source, source};

/// The header of a column whose cells are whole entries, and not fields of them.
pub const VALUE: &str = "value";

pub struct Sheet {
    source: Rc<Source>,
    header_row: usize,
    /// At least one.
    columns: Vec<Column>,
    /// At least one.
    rows: Vec<Row>,
}

struct Row {
    number: usize,
    /// One for each column.
    cells: Vec<Option<Cell>>,
}

impl Sheet {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, ContentError> {
        let (source, is_whole) = Source::decode_start(name, bytes)?;
        let source = Rc::new(source);
        if !is_whole {
            return Err(records::end(&source).fault(source::NOT_TEXT).into());
        }
        let (separator, records) = records::split(&source)?;
        let (header, body) =
            header::find(&records).ok_or_else(|| Fault::in_file(name, "the file is empty"))?;
        let columns = header::columns(&source, header, body)?;
        if separator == b',' {
            refuse_split_cells(&source, header, body)?;
        }
        let is_filled =
            |record: &&Record| columns.iter().any(|column| !record.cell(column.number).is_empty());
        let body: Vec<_> = body.iter().filter(is_filled).collect();
        if body.is_empty() {
            return Err(Place::cell(&source, header.row, 1)
                .fault("there are no rows below this header")
                .into());
        }
        if body.len() * columns.iter().map(|column| column.path.len()).sum::<usize>() > MAX_CELLS {
            return Err(records::too_many_cells(name).into());
        }
        let texts = body.iter().flat_map(|record| columns.iter().map(|column| record.cell(column.number)));
        let convention = Convention::of(texts, separator);
        let rows = body.iter().map(|record| Row {
            number: record.row,
            cells: columns.iter().map(|column| Cell::read(record.cell(column.number), convention)).collect(),
        });
        let sheet = Self { header_row: header.row, rows: rows.collect(), columns, source };
        ContentError::unless_empty(sheet.errors().chain(sheet.totals()).collect()).map(|()| sheet)
    }

    pub fn into_node(self) -> Node {
        Node { place: self.corner(), value: Value::Sheet(Box::new(Unshaped::new(self))) }
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(b"sep=,\n".to_vec());
        let header = self.columns.iter().map(|column| column.path.join(".")).collect();
        let texts = |row: &Row| {
            row.cells.iter().map(|cell| cell.as_ref().map(Cell::tidy).unwrap_or_default()).collect()
        };
        for record in [header].into_iter().chain(self.rows.iter().map(texts)) {
            writer.write_record::<Vec<String>, _>(record).expect("the rows are of one length");
        }
        writer.into_inner().expect("memory can be written to")
    }

    fn place(&self, row: usize, column: &Column) -> Place {
        Place::cell(&self.source, row, column.number)
    }

    fn corner(&self) -> Place {
        self.place(self.header_row, &self.columns[0])
    }

    fn errors(&self) -> impl Iterator<Item = Fault> {
        self.rows.iter().flat_map(move |row| {
            row.cells.iter().zip(&self.columns).filter_map(move |(cell, column)| {
                let cell = cell.as_ref().filter(|cell| cell.meaning == Meaning::Error)?;
                let cause = format!("the spreadsheet left the error `{}` here", shorten(&cell.text));
                Some(self.place(row.number, column).fault(cause))
            })
        })
    }

    /// A row of sums would pass for one more entry.
    fn totals(&self) -> Option<Fault> {
        let (last, above) = self.rows.split_last()?;
        let label = last.cells.iter().flatten().next()?.text.to_lowercase();
        let number = |row: &Row, index: usize| row.cells[index].as_ref()?.number();
        let is_sum = |index: usize| {
            let sum: f64 = above.iter().filter_map(|row| number(row, index)).sum();
            number(last, index).is_some_and(|total| total != 0.0 && (total / sum - 1.0).abs() < 1e-6)
        };
        let is_totals = matches!(label.trim_end_matches(':'), "total" | "totals" | "sum" | "grand total")
            && above.len() > 1
            && (0..self.columns.len()).any(is_sum);
        is_totals
            .then(|| self.place(last.number, &self.columns[0]).fault("this is a row of totals: remove it"))
    }
}

/// A bare `1,5` moves the rest of its row to the right, where it may still fit the types.
fn refuse_split_cells(source: &Rc<Source>, header: &Record, body: &[Record]) -> Result<(), Fault> {
    let width = body.iter().map(|record| record.width).min().unwrap_or(0).max(header.width);
    body.iter().find(|record| record.width > width).map_or(Ok(()), |record| {
        let cause = "the row has more cells than the header: put a value that has a comma in quotes";
        Err(Place::cell(source, record.row, width + 1).fault(cause))
    })
}

/// As a spreadsheet shows it: 1 is `A`, and 27 is `AA`.
pub fn column_name(number: usize) -> String {
    let Some(index) = number.checked_sub(1) else { return String::new() };
    format!("{}{}", column_name(index / 26), char::from(b'A' + (index % 26) as u8))
}
