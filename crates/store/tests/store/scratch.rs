//! An empty database for one test, of either kind. The backend's tests share this file.

use std::{env, thread};

use matchlock_store::{Location, PostgresServer};
use postgres::{Client, NoTls, SimpleQueryMessage};
use rusqlite::types::ValueRef;
use tempfile::TempDir;

const VARIABLE: &str = "MATCHLOCK_TEST_POSTGRES";

/// Declares `NAME::sqlite` and `NAME::postgres` for each function. The crate's `run` takes it from there.
macro_rules! on_both_databases {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn sqlite() {
                crate::run(crate::scratch::Scratch::sqlite(), super::$name);
            }

            #[test]
            #[ignore = "needs PostgreSQL"]
            fn postgres() {
                crate::run(crate::scratch::Scratch::postgres(), super::$name);
            }
        }
    )*};
}

pub struct Scratch {
    pub folder: TempDir,
    pub location: Location,
    /// On PostgreSQL. Its connections have the same name.
    pub schema: Option<String>,
}

impl Scratch {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { location: Location::Sqlite(folder.path().join("test.db")), folder, schema: None }
    }

    pub fn postgres() -> Self {
        let url =
            env::var(VARIABLE).unwrap_or_else(|_| panic!("set {VARIABLE} to the URL of a PostgreSQL server"));
        let mut config: postgres::Config = url.parse().unwrap();
        let schema = format!("test_{:016x}", fastrand::u64(..));
        config.options(&format!("-c search_path={schema}")).application_name(&schema);
        let location = Location::Postgres(Box::new(PostgresServer { config, pool_size: 8 }));
        let scratch = Self { folder: TempDir::new().unwrap(), location, schema: Some(schema.clone()) };
        scratch.rows(&format!("CREATE SCHEMA {schema}"));
        scratch
    }

    /// Each table with the names of its columns, from the database's own catalogue.
    pub fn tables(&self) -> Vec<(String, Vec<String>)> {
        let columns = self.rows(match self.schema {
            None => {
                "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
                 WHERE t.type = 'table' ORDER BY 1, c.cid"
            }
            Some(_) => {
                "SELECT table_name, column_name FROM information_schema.columns
                 WHERE table_schema = current_schema() ORDER BY 1, ordinal_position"
            }
        });
        let table =
            |rows: &[Vec<String>]| (rows[0][0].clone(), rows.iter().map(|row| row[1].clone()).collect());
        columns.chunk_by(|a, b| a[0] == b[0]).map(table).collect()
    }

    /// Every row, after its table's name.
    pub fn dump(&self) -> Vec<String> {
        let select = |(table, columns): (String, Vec<String>)| {
            let cells =
                columns.iter().map(|it| format!(" || ' ' || coalesce(CAST(\"{it}\" AS TEXT), 'null')"));
            format!("SELECT '{table}'{} FROM {table}", String::from_iter(cells))
        };
        let selects: Vec<_> = self.tables().into_iter().map(select).collect();
        let mut rows = self.rows(&selects.join(" UNION ALL ")).concat();
        rows.sort();
        rows
    }

    /// Goes by a connection of its own, and gives each cell as text.
    pub fn rows(&self, sql: &str) -> Vec<Vec<String>> {
        match &self.location {
            Location::Sqlite(path) => ask_sqlite(&rusqlite::Connection::open(path).unwrap(), sql),
            // The client has a runtime of its own, which cannot start inside another.
            Location::Postgres(server) => thread::scope(|scope| {
                scope.spawn(|| ask_postgres(&mut server.config.connect(NoTls).unwrap(), sql)).join().unwrap()
            }),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(schema) = self.schema.as_ref().filter(|_| !thread::panicking()) {
            self.rows(&format!("DROP SCHEMA {schema} CASCADE"));
        }
    }
}

fn ask_sqlite(connection: &rusqlite::Connection, sql: &str) -> Vec<Vec<String>> {
    let text = |value: ValueRef| match value {
        ValueRef::Null => String::new(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => number.to_string(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into_owned(),
    };
    let mut statement = connection.prepare(sql).unwrap();
    let width = statement.column_count();
    let rows = statement.query_map([], |row| (0..width).map(|index| row.get_ref(index).map(text)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

fn ask_postgres(client: &mut Client, sql: &str) -> Vec<Vec<String>> {
    let cells = |message| match message {
        SimpleQueryMessage::Row(row) => {
            Some((0..row.len()).map(|index| row.get(index).unwrap_or_default().to_owned()).collect())
        }
        _ => None,
    };
    client.simple_query(sql).unwrap().into_iter().filter_map(cells).collect()
}
