//! The store, on SQLite and on PostgreSQL.

#[macro_use]
mod scratch;

mod blobs;
mod bus;
mod migrations;
mod outages;
mod transactions;
mod transfers;

use matchlock_store::{Database, Error, Migrations};

use crate::scratch::Scratch;

const NOTES: &str = "CREATE TABLE notes (id BIGINT PRIMARY KEY, note TEXT) /*sqlite WITHOUT ROWID*/;";

fn run(scratch: Scratch, test: impl AsyncFnOnce(&Scratch)) {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(test(&scratch));
}

async fn open(scratch: &Scratch, scripts: &'static [&'static str]) -> Result<Database, Error> {
    Database::open(&scratch.location, vec![Migrations { service: "notes", scripts }]).await
}
