//! What a service can do inside a transaction.

use std::cell::{OnceCell, RefCell};

use serde_json::{Map, Value as JsonValue};

use crate::{Bind, Cell, Error, Row, Value};

pub type Arguments<'a> = &'a [&'a dyn Bind];

pub(crate) type Effect = Box<dyn FnOnce() + Send>;

/// What a statement gave.
#[derive(Default)]
pub(crate) struct Answer {
    pub rows: Vec<Vec<Cell>>,
    /// The rows that it wrote, if it gives none.
    pub changed: u64,
}

pub(crate) trait Connection {
    fn query(&mut self, sql: &str, values: &[Value]) -> Result<Answer, Error>;

    fn column_names(&mut self, sql: &str, values: &[Value]) -> Result<Vec<String>, Error>;

    /// Several statements with no arguments. What stands in `/*sqlite …*/` is for SQLite alone.
    fn script(&mut self, sql: &str) -> Result<(), Error>;

    /// Readies a transaction that has done nothing yet to change tables. It waits for any other that does so.
    fn begin_migrating(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

pub struct Transaction<'a> {
    connection: RefCell<&'a mut dyn Connection>,
    is_writing: bool,
    /// Of the first statement that the database refused.
    failure: OnceCell<Error>,
    effects: RefCell<Vec<Effect>>,
}

impl<'a> Transaction<'a> {
    pub(crate) fn new(connection: &'a mut dyn Connection, is_writing: bool) -> Self {
        Self {
            connection: connection.into(),
            is_writing,
            failure: OnceCell::new(),
            effects: RefCell::default(),
        }
    }

    pub(crate) fn failure(&self) -> Option<&Error> {
        self.failure.get()
    }

    pub(crate) fn into_effects(self) -> Vec<Effect> {
        self.effects.into_inner()
    }

    pub(crate) fn script(&self, sql: &str) -> Result<(), Error> {
        self.note(self.connection.borrow_mut().script(sql))
    }

    pub(crate) fn begin_migrating(&self) -> Result<(), Error> {
        self.note(self.connection.borrow_mut().begin_migrating())
    }

    pub fn is_writing(&self) -> bool {
        self.is_writing
    }

    /// Runs once, if and when the transaction is on disk, even if nobody waits for it any more. It must not block.
    pub fn after_commit(&self, effect: impl FnOnce() + Send + 'static) {
        self.effects.borrow_mut().push(Box::new(effect));
    }

    /// Returns how many rows it wrote.
    pub fn run(&self, sql: &str, arguments: Arguments) -> Result<u64, Error> {
        Ok(self.query(sql, arguments)?.changed)
    }

    pub fn all<R: Row>(&self, sql: &str, arguments: Arguments) -> Result<Vec<R>, Error> {
        self.query(sql, arguments)?.rows.into_iter().map(R::read).collect()
    }

    pub fn first<R: Row>(&self, sql: &str, arguments: Arguments) -> Result<Option<R>, Error> {
        self.query(sql, arguments)?.rows.into_iter().next().map(R::read).transpose()
    }

    /// For a statement that always gives a row.
    pub fn one<R: Row>(&self, sql: &str, arguments: Arguments) -> Result<R, Error> {
        self.first(sql, arguments)?.ok_or_else(|| Error::Fault(format!("no row came of `{sql}`")))
    }

    pub fn exists(&self, sql: &str, arguments: Arguments) -> Result<bool, Error> {
        Ok(!self.query(sql, arguments)?.rows.is_empty())
    }

    /// Each row as an object with its columns' names. A column that is named `*_json` is unpacked.
    pub fn records(&self, sql: &str, arguments: Arguments) -> Result<Vec<Map<String, JsonValue>>, Error> {
        let rows = self.query(sql, arguments)?.rows;
        let names = self.note(self.connection.borrow_mut().column_names(sql, &values(arguments)?))?;
        Ok(rows.into_iter().map(|cells| names.iter().zip(cells).map(field).collect()).collect())
    }

    fn query(&self, sql: &str, arguments: Arguments) -> Result<Answer, Error> {
        self.note(self.connection.borrow_mut().query(sql, &values(arguments)?))
    }

    fn note<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.inspect_err(|error| _ = self.failure.set(error.clone()))
    }
}

fn values(arguments: Arguments<'_>) -> Result<Vec<Value<'_>>, Error> {
    let values: Vec<_> = arguments.iter().map(|argument| argument.bind()).collect();
    let has_nul = values.iter().any(|value| matches!(value, Value::Text(Some(text)) if text.contains('\0')));
    if has_nul { Err(Error::Nul) } else { Ok(values) }
}

fn field((name, cell): (&String, Cell)) -> (String, JsonValue) {
    let packed = name.strip_suffix("_json");
    let value = match cell {
        Cell::Null => JsonValue::Null,
        Cell::Integer(number) => number.into(),
        Cell::Real(number) => number.into(),
        Cell::Text(text) => packed.and_then(|_| serde_json::from_str(&text).ok()).unwrap_or(text.into()),
        Cell::Bytes(bytes) => bytes.into(),
    };
    (packed.unwrap_or(name).to_owned(), value)
}
