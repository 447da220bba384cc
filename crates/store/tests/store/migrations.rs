//! Bringing tables up to date.

use futures_util::future::join_all;
use matchlock_store::{Database, Error, Location, Transaction};

use crate::scratch::Scratch;
use crate::{NOTES, open};

const AUTHORS: &str = "ALTER TABLE notes ADD author TEXT; UPDATE notes SET author = 'unknown';";

async fn a_later_script_runs_once_on_what_the_earlier_left(scratch: &Scratch) {
    open(scratch, &[NOTES]).await.unwrap();
    scratch.rows("INSERT INTO notes VALUES (1, 'kept')");
    for _ in 0..2 {
        open(scratch, &[NOTES, AUTHORS]).await.unwrap();
        assert_eq!(scratch.dump(), ["migrations notes 2", "notes 1 kept unknown"]);
    }
}

async fn a_database_from_a_later_version_is_refused_untouched(scratch: &Scratch) {
    open(scratch, &[NOTES, AUTHORS]).await.unwrap();
    let before = (scratch.tables(), scratch.dump());
    let newer = |known| Some(Error::Newer { service: "notes".to_owned(), found: 2, known });
    assert_eq!(open(scratch, &[NOTES]).await.err(), newer(1));
    assert_eq!(Database::open(&scratch.location, Vec::new()).await.err(), newer(0));
    assert_eq!((scratch.tables(), scratch.dump()), before);
}

async fn a_script_that_fails_undoes_those_before_it(scratch: &Scratch) {
    assert!(matches!(open(scratch, &[NOTES, "ALTER TABLE nothing ADD x TEXT"]).await, Err(Error::Fault(_))));
    assert_eq!(scratch.tables(), []);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nodes_that_start_at_once_migrate_once() {
    const SLOW: &str = "SELECT pg_sleep(0.1); INSERT INTO notes SELECT count(*), 'a' FROM notes";
    crate::run(Scratch::postgres(), async |scratch| {
        for opened in join_all((0..5).map(|_| open(scratch, &[NOTES, SLOW]))).await {
            opened.unwrap();
        }
        assert_eq!(scratch.dump(), ["migrations notes 2", "notes 0 a"]);
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_older_node_serves_while_a_migration_waits_for_its_table_and_afterwards() {
    const WAITERS: &str = "SELECT 1 FROM pg_locks WHERE relation = CAST('notes' AS regclass) AND NOT granted";
    let scratch = Scratch::postgres();
    let Location::Postgres(server) = &scratch.location else { panic!() };
    let mut backup = server.config.connect(postgres::NoTls).unwrap();
    crate::run(scratch, async |scratch| {
        let old = open(scratch, &[NOTES]).await.unwrap();
        let serve = async |id: i64| {
            let sql = "INSERT INTO notes VALUES (?1, 'a') RETURNING *";
            assert_eq!(old.write(move |tx: &Transaction| tx.one(sql, &[&id])).await, Ok(id));
        };
        let mut back_up = |sql| {
            std::thread::scope(|scope| scope.spawn(|| backup.batch_execute(sql).unwrap()).join().unwrap())
        };
        serve(1).await;
        back_up("BEGIN; SELECT * FROM notes");
        let meanwhile = async {
            while scratch.rows(WAITERS).is_empty() {
                tokio::task::yield_now().await;
            }
            serve(2).await;
            back_up("COMMIT");
        };
        tokio::join!(open(scratch, &[NOTES, AUTHORS]), meanwhile).0.unwrap();
        serve(3).await;
        assert_eq!(scratch.dump()[1..], ["notes 1 a unknown", "notes 2 a unknown", "notes 3 a null"]);
    });
}

on_both_databases!(
    a_later_script_runs_once_on_what_the_earlier_left,
    a_database_from_a_later_version_is_refused_untouched,
    a_script_that_fails_undoes_those_before_it,
);
