//! Each transaction behaves as if it ran alone.

use std::sync::mpsc;

use futures_util::future::join_all;
use matchlock_store::{Database, Error, Location, Transaction, back_up};

use crate::scratch::Scratch;
use crate::{NOTES, open};

fn insert(tx: &Transaction, id: i64) -> Result<u64, Error> {
    tx.run("INSERT INTO notes VALUES (?1, 'a')", &[&id])
}

async fn ids(database: &Database) -> Vec<i64> {
    database.read(|tx| tx.all("SELECT id FROM notes ORDER BY id", &[])).await.unwrap()
}

async fn a_transaction_that_fails_in_a_batch_undoes_only_itself(scratch: &Scratch) {
    let (database, (effects, done)) = (open(scratch, &[NOTES]).await.unwrap(), mpsc::channel());
    let write = |id: i64| {
        let effects = effects.clone();
        database.write(move |tx| {
            insert(tx, id)?;
            let effects = effects.clone();
            tx.after_commit(move || effects.send(id).unwrap());
            match id % 5 {
                1 => panic!("a bug"),
                2 => Err(Error::Nul),
                3 => tx.run("DELETE FROM nothing", &[]),
                4 => tx.run("DELETE FROM nothing", &[]).or(Ok(0)),
                _ => Ok(0),
            }
        })
    };
    let answers = join_all((0..20).map(write)).await;
    let acknowledged: Vec<_> =
        (0..).zip(answers).filter_map(|(id, answer)| answer.ok().map(|_| id)).collect();
    let mut done: Vec<_> = done.try_iter().collect();
    done.sort_unstable();
    assert_eq!([acknowledged, done, ids(&database).await], [[0, 5, 10, 15]; 3]);
}

async fn an_effect_that_panics_stops_no_other_work(scratch: &Scratch) {
    let database = open(scratch, &[NOTES]).await.unwrap();
    for id in 0..10 {
        database.write(move |tx| insert(tx, id).map(|_| tx.after_commit(|| panic!("a bug")))).await.unwrap();
    }
    assert_eq!(ids(&database).await.len(), 10);
}

async fn two_processes_that_read_and_then_write_lose_nothing(scratch: &Scratch) {
    let databases = [open(scratch, &[NOTES]).await.unwrap(), open(scratch, &[NOTES]).await.unwrap()];
    let append = |tx: &Transaction| insert(tx, tx.one("SELECT count(*) FROM notes", &[])?);
    for answer in join_all(databases.iter().cycle().take(60).map(|database| database.write(append))).await {
        answer.unwrap();
    }
    assert_eq!(ids(&databases[0]).await, Vec::from_iter(0..60));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_long_transaction_is_not_starved_by_the_short_ones_of_another_process() {
    crate::run(Scratch::postgres(), async |scratch| {
        const SET: &str = "UPDATE notes SET note = 'b'";
        let [busy, patient] =
            [open(scratch, &[NOTES]).await.unwrap(), open(scratch, &[NOTES]).await.unwrap()];
        busy.write(|tx| insert(tx, 1)).await.unwrap();
        let crowd = async {
            loop {
                busy.write(|tx| tx.run(SET, &[])).await.unwrap();
            }
        };
        let long = patient.write(|tx| tx.exists("SELECT 1 FROM pg_sleep(0.05)", &[]).and(tx.run(SET, &[])));
        tokio::select! {
            () = crowd => {}
            done = long => assert_eq!(done, Ok(1)),
        }
    });
}

async fn text_comes_back_as_it_went_in_unless_it_holds_nul(scratch: &Scratch) {
    let database = open(scratch, &[NOTES]).await.unwrap();
    let echo = |id: i64, note: Option<&'static str>| {
        let sql = "INSERT INTO notes VALUES (?1, ?2) RETURNING id, note";
        database.write(move |tx| tx.one::<(i64, Option<String>)>(sql, &[&id, &note]))
    };
    for (id, note) in [(i64::MIN, None), (0, Some("")), (i64::MAX, Some("'; -- ?1 $1 \\ é 🦀"))] {
        assert_eq!(echo(id, note).await, Ok((id, note.map(Into::into))));
    }
    assert_eq!(echo(1, Some("a\0b")).await, Err(Error::Nul));
}

#[test]
fn a_backup_of_a_database_in_use_holds_every_acknowledged_write() {
    crate::run(Scratch::sqlite(), async |scratch| {
        let (database, copy) = (open(scratch, &[NOTES]).await.unwrap(), Scratch::sqlite());
        let (Location::Sqlite(from), Location::Sqlite(to)) = (&scratch.location, &copy.location) else {
            panic!()
        };
        database.write(|tx| insert(tx, 7)).await.unwrap();
        back_up(from, to).unwrap();
        assert!(back_up(from, to).is_err(), "it overwrites nothing");
        assert_eq!(ids(&open(&copy, &[NOTES]).await.unwrap()).await, [7]);
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn connections_that_postgres_ends_are_made_again() {
    crate::run(Scratch::postgres(), async |scratch| {
        let database = open(scratch, &[NOTES]).await.unwrap();
        let cut = |tx: &Transaction| {
            insert(tx, 99).and(tx.exists("SELECT pg_terminate_backend(pg_backend_pid())", &[]))
        };
        assert!(matches!(database.write(cut).await, Err(Error::Unavailable(_))));
        for round in 0..2 {
            let writes = (0..16).map(|id| database.write(move |tx| insert(tx, round * 16 + id)));
            assert!(join_all(writes).await.iter().all(Result::is_ok));
            let ended = scratch.rows(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                 WHERE application_name = current_schema() AND pid <> pg_backend_pid()",
            );
            assert!(!ended.is_empty());
        }
        assert_eq!(ids(&database).await, Vec::from_iter(0..32));
    });
}

on_both_databases!(
    a_transaction_that_fails_in_a_batch_undoes_only_itself,
    an_effect_that_panics_stops_no_other_work,
    two_processes_that_read_and_then_write_lose_nothing,
    text_comes_back_as_it_went_in_unless_it_holds_nul,
);
