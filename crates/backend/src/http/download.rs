//! Sends a file, or a range of it, a block at a time.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::header::{ACCEPT_RANGES, CONTENT_LENGTH, CONTENT_RANGE, RANGE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use futures_util::future::{BoxFuture, FutureExt, ready};
use futures_util::stream::{self, StreamExt};
use matchlock_store::{Blobs, found};

use crate::problem::{Problem, Result};

const BLOCK: u64 = 256 << 10;

/// How many bytes may be fetched, and how to read some of them.
pub type Source = (u64, Arc<dyn Fn(Range<u64>) -> BoxFuture<'static, io::Result<Vec<u8>>> + Send + Sync>);

/// `None` if the store has no such blob.
pub async fn of_stored(blobs: &Blobs, key: String) -> Result<Option<Source>> {
    let named = key.clone();
    let size = blobs.run(move |blobs| found(blobs.size(&named))).await.flatten().map_err(store_failed)?;
    Ok(size.map(|size| of_reader(blobs, size, move |blobs, range| blobs.read(&key, range))))
}

/// `read` may block.
pub fn of_reader(
    blobs: &Blobs,
    size: u64,
    read: impl Fn(&Blobs, Range<u64>) -> io::Result<Vec<u8>> + Clone + Send + Sync + 'static,
) -> Source {
    let blobs = blobs.clone();
    let read = move |range| {
        let (blobs, read) = (blobs.clone(), read.clone());
        async move { blobs.run(move |blobs| read(blobs, range)).await? }.boxed()
    };
    (size, Arc::new(read))
}

pub fn store_failed(cause: impl Display) -> Problem {
    Problem::unavailable(format!("the blob store failed: {cause}"))
}

pub fn of_bytes(bytes: Bytes) -> Source {
    let size = bytes.len() as u64;
    (size, Arc::new(move |range| ready(Ok(bytes[range.start as usize..range.end as usize].to_vec())).boxed()))
}

pub fn respond((size, read): Source, request: &HeaderMap) -> Response {
    let wanted = request.get(RANGE).and_then(|value| parse_range(value.to_str().ok()?, size));
    if wanted.as_ref().is_some_and(Range::is_empty) {
        let problem = Problem::new(StatusCode::RANGE_NOT_SATISFIABLE, format!("the file has {size} bytes"));
        return ([(CONTENT_RANGE, format!("bytes */{size}"))], problem).into_response();
    }
    let status = if wanted.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let part = wanted.as_ref().map(|it| (CONTENT_RANGE, format!("bytes {}-{}/{size}", it.start, it.end - 1)));
    let range = wanted.unwrap_or(0..size);
    let headers =
        [(CONTENT_LENGTH, (range.end - range.start).to_string()), (ACCEPT_RANGES, "bytes".to_owned())];
    let blocks = stream::iter(range.clone().step_by(BLOCK as usize))
        .then(move |start| read(start..range.end.min(start + BLOCK)));
    (status, headers, AppendHeaders(part), Body::from_stream(blocks)).into_response()
}

/// One range of bytes, cut to the size. RFC 9110 lets a server answer any other with the whole.
fn parse_range(text: &str, size: u64) -> Option<Range<u64>> {
    let (unit, range) = text.split_once('=')?;
    let (first, last) = range.split_once('-').filter(|_| unit.trim().eq_ignore_ascii_case("bytes"))?;
    let (start, end) = match (first.trim(), last.trim()) {
        ("", count) => (size.saturating_sub(count.parse().ok()?), size),
        (first, "") => (first.parse().ok()?, size),
        (first, last) => {
            let (first, last): (u64, u64) = (first.parse().ok()?, last.parse().ok()?);
            (first <= last).then_some((first, last.saturating_add(1)))?
        }
    };
    Some(start.min(size)..end.min(size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_cut_to_the_file() {
        let ranges = ["bytes=2-4", "Bytes=7-", "bytes=-3", "bytes=-99", "bytes=8-99", "bytes=10-"];
        assert_eq!(
            ranges.map(|text| parse_range(text, 10)),
            [2..5, 7..10, 7..10, 0..10, 8..10, 10..10].map(Some)
        );
        assert_eq!(
            ["bytes=4-2", "lines=1-2", "bytes=0-1,3-4", "-"].map(|text| parse_range(text, 10)),
            [const { None }; 4]
        );
    }

    #[test]
    fn no_text_gives_a_range_outside_the_file() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let parts = ["-", "-", ",", " ", "0", "7", "12", "18446744073709551615"];
            let text: String = (0..random.usize(..5)).map(|_| random.choice(parts).unwrap()).collect();
            let range = parse_range(&format!("bytes={text}"), 10).unwrap_or_default();
            assert!(range.start <= range.end && range.end <= 10, "{text}");
        }
    }
}
