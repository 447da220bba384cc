//! Bringing tables up to date.

use matchlock_store::{Database, Error};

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

on_both_databases!(
    a_later_script_runs_once_on_what_the_earlier_left,
    a_database_from_a_later_version_is_refused_untouched,
    a_script_that_fails_undoes_those_before_it,
);
