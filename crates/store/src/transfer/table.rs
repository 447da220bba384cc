//! Copies one table, and proves the copy.

use std::hash::{DefaultHasher, Hash, Hasher};

use postgres::Client;
use postgres::binary_copy::BinaryCopyInWriter;
use postgres::fallible_iterator::FallibleIterator;
use postgres::types::Type;

use super::TransferError;
use crate::{Cell, Value, postgresql, sqlite};

/// Rows between reports of progress.
const BATCH: u64 = 1_000;

pub struct Table<'a> {
    name: String,
    columns: Vec<String>,
    source: &'a rusqlite::Connection,
    target: &'a mut Client,
}

/// Of some rows, in any order.
#[derive(Default, PartialEq, Eq)]
struct Digest {
    rows: u64,
    sum: u64,
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

impl<'a> Table<'a> {
    pub fn find(
        name: String,
        source: &'a rusqlite::Connection,
        target: &'a mut Client,
    ) -> Result<Self, TransferError> {
        let mut listing = source.prepare("SELECT name FROM pragma_table_info(?1)")?;
        let columns = listing.query_map([&name], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(Self { name, columns, source, target })
    }

    pub fn copy(mut self, progress: &dyn Fn(u64)) -> Result<(), TransferError> {
        let (name, columns) =
            (quoted(&self.name), Vec::from_iter(self.columns.iter().map(|it| quoted(it))).join(", "));
        let select = format!("SELECT {columns} FROM {name}");
        let statement = self.target.prepare(&select).map_err(|cause| {
            self.fault(format!("is not as Matchlock's migrations make it: {}", postgresql::describe(&cause)))
        })?;
        let types: Vec<_> = statement.columns().iter().map(|column| column.type_().clone()).collect();
        // A migration may have put rows in it.
        self.target.batch_execute(&format!("TRUNCATE {name}"))?;
        let written =
            self.write(&select, &format!("COPY {name} ({columns}) FROM STDIN BINARY"), &types, progress);
        let written = written.map_err(|error| match error {
            TransferError::Target(cause) => self.fault(format!("was not copied: {cause}")),
            other => other,
        })?;
        let read = self.read_back(&select, progress)?;
        if read != written {
            return Err(self
                .fault(format!("differs: {} rows were written, and {} read back", written.rows, read.rows)));
        }
        Ok(self.target.batch_execute(&format!("ANALYZE {name}"))?)
    }

    fn write(
        &mut self,
        select: &str,
        copy: &str,
        types: &[Type],
        progress: &dyn Fn(u64),
    ) -> Result<Digest, TransferError> {
        let (mut statement, mut digest) = (self.source.prepare(select)?, Digest::default());
        let (mut rows, mut writer) =
            (statement.raw_query(), BinaryCopyInWriter::new(self.target.copy_in(copy)?, types));
        while let Some(row) = rows.next()? {
            let cells = (0..types.len())
                .map(|index| row.get_ref(index).map(sqlite::cell))
                .collect::<Result<Vec<_>, _>>()?;
            let convert = |((cell, kind), column)| {
                value(cell, kind).ok_or_else(|| TransferError::Table {
                    table: self.name.clone(),
                    cause: format!("has a value in `{column}` that PostgreSQL's type {kind} cannot hold"),
                })
            };
            let values =
                cells.iter().zip(types).zip(&self.columns).map(convert).collect::<Result<Vec<_>, _>>()?;
            writer.write(&Vec::from_iter(values.iter().map(|value| postgresql::typed(value).0)))?;
            digest.add(&cells, progress);
        }
        writer.finish()?;
        progress(digest.rows % BATCH);
        Ok(digest)
    }

    fn read_back(&mut self, select: &str, progress: &dyn Fn(u64)) -> Result<Digest, TransferError> {
        let (mut rows, mut digest) = (self.target.query_raw(select, [0_i64; 0])?, Digest::default());
        while let Some(row) = rows.next()? {
            digest.add(&postgresql::cells(&row)?, progress);
        }
        progress(digest.rows % BATCH);
        Ok(digest)
    }

    fn fault(&self, cause: String) -> TransferError {
        TransferError::Table { table: self.name.clone(), cause }
    }
}

/// SQLite lets any column hold any value.
fn value<'a>(cell: &'a Cell, kind: &Type) -> Option<Value<'a>> {
    Some(match (cell, kind) {
        (Cell::Null, &Type::BOOL) => Value::Bool(None),
        (Cell::Null, &Type::INT8) => Value::Integer(None),
        (Cell::Null, &Type::FLOAT8) => Value::Real(None),
        (Cell::Null, &Type::TEXT) => Value::Text(None),
        (Cell::Null, &Type::BYTEA) => Value::Bytes(None),
        (&Cell::Integer(number @ 0..=1), &Type::BOOL) => Value::Bool(Some(number == 1)),
        (&Cell::Integer(number), &Type::INT8) => Value::Integer(Some(number)),
        (&Cell::Real(number), &Type::FLOAT8) => Value::Real(Some(number)),
        (Cell::Text(text), &Type::TEXT) if !text.contains('\0') => Value::Text(Some(text.into())),
        (Cell::Bytes(bytes), &Type::BYTEA) => Value::Bytes(Some(bytes)),
        _ => return None,
    })
}

impl Digest {
    fn add(&mut self, cells: &[Cell], progress: &dyn Fn(u64)) {
        let mut hasher = DefaultHasher::new();
        for cell in cells {
            std::mem::discriminant(cell).hash(&mut hasher);
            match cell {
                Cell::Null => {}
                Cell::Integer(number) => number.hash(&mut hasher),
                Cell::Real(number) => number.to_bits().hash(&mut hasher),
                Cell::Text(text) => text.hash(&mut hasher),
                Cell::Bytes(bytes) => bytes.hash(&mut hasher),
            }
        }
        (self.rows, self.sum) = (self.rows + 1, self.sum.wrapping_add(hasher.finish()));
        if self.rows.is_multiple_of(BATCH) {
            progress(BATCH);
        }
    }
}
