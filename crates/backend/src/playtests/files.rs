//! A run's replays and screenshots. They are rows, so that they go with their run.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use matchlock_api::Done;
use matchlock_api::playtests::{
    GetPlaytestFile, MAX_FILE_BYTES, MAX_RUN_BYTES, PlaytestFile, PutPlaytestFile,
};

use super::id_of;
use crate::context::Tx;
use crate::http::Ask;
use crate::problem::{Problem, Result};
use crate::text;

const LONGEST_NAME: usize = 80;
const MOST_FILES: usize = 2_000;

pub fn expect(tx: &Tx, run: i64, names: &[&String]) -> Result {
    if names.len() > MOST_FILES {
        return Err(Problem::invalid(format!("a run may name {MOST_FILES} files")));
    }
    for name in names {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        if name.len() > LONGEST_NAME
            || name.starts_with('.')
            || name.is_empty()
            || !name.bytes().all(is_plain)
        {
            return Err(Problem::invalid(format!(
                "`{}` cannot name a file: use 1 to {LONGEST_NAME} letters, digits, `-`, `_` and `.`",
                text::excerpt(name)
            )));
        }
        let sql = "INSERT INTO playtest_files (run, name) VALUES (?1, ?2) ON CONFLICT DO NOTHING";
        tx.run(sql, &[&run, *name])?;
    }
    Ok(())
}

pub fn arrived(tx: &Tx, run: i64) -> Result<Vec<String>> {
    Ok(tx.all("SELECT name FROM playtest_files WHERE run = ?1 AND size IS NOT NULL ORDER BY name", &[&run])?)
}

pub async fn put(ask: Arc<Ask>, PutPlaytestFile { id, name, base64 }: PutPlaytestFile) -> Result<Done> {
    let run = id_of(&id)?;
    let bytes = ask.context.labour(move || BASE64_STANDARD.decode(base64)).await?;
    let bytes = bytes.map_err(|cause| Problem::malformed(format!("`base64` cannot be read: {cause}")))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::invalid(format!("a file may have {MAX_FILE_BYTES} bytes")));
    }
    let context = ask.context.clone();
    let store = move |tx: &Tx| {
        let sql = "UPDATE playtest_files SET size = ?3, bytes = ?4 WHERE run = ?1 AND name = ?2";
        if tx.run(sql, &[&run, &name, &(bytes.len() as i64), &bytes])? == 0 {
            return Err(missing(&name));
        }
        let sql = "SELECT CAST(sum(size) AS BIGINT) FROM playtest_files WHERE run = ?1";
        if tx.one::<i64>(sql, &[&run])? > MAX_RUN_BYTES as i64 {
            return Err(Problem::conflict(format!("a run's files may have {MAX_RUN_BYTES} bytes together")));
        }
        ask.audit(tx).map(|()| Done {})
    };
    context.write(store).await
}

pub async fn get(ask: Arc<Ask>, GetPlaytestFile { id, name }: GetPlaytestFile) -> Result<PlaytestFile> {
    let run = id_of(&id)?;
    let read = move |tx: &Tx| {
        let sql = "SELECT bytes FROM playtest_files WHERE run = ?1 AND name = ?2 AND size IS NOT NULL";
        tx.first::<Vec<u8>>(sql, &[&run, &name])?.ok_or_else(|| missing(&name))
    };
    let bytes = ask.context.read(read).await?;
    ask.context.labour(move || PlaytestFile { base64: BASE64_STANDARD.encode(bytes) }).await
}

fn missing(name: &str) -> Problem {
    Problem::missing(format!("no such run has a file `{}`", text::excerpt(name)))
}
