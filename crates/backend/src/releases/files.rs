//! Files that are named by their hashes: storing them, and serving them so that any cache can keep them.

use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Path;
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, CACHE_CONTROL,
    CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, IF_RANGE, RANGE, VARY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, put};
use matchlock_api::releases::{FILES, Link, MAX_FILE_BYTES, MissingFiles, OfferFiles, UPLOADS};
use matchlock_api::{Call, Done, Route};
use matchlock_store::{Blobs, found};
use ring::digest::{SHA256, digest};

use super::Document;
use super::release::read_checked;
use crate::context::{Context, Tx};
use crate::http::download::{self, Source, store_failed};
use crate::http::{Ask, FOR_EVER, Format, Routes, items, takes_gzip};
use crate::problem::{Problem, Result};
use crate::text;

const MOST_OFFERED: usize = 1_000;

pub fn routes(routes: &mut Routes) {
    // A page on another origin asks before it sends a `Range`.
    let allow = async || [(ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (ACCESS_CONTROL_ALLOW_HEADERS, "*")];
    routes.plain(&format!("{FILES}{{hash}}"), get(serve).options(allow));
    let upload = |ask, hash, headers, body| upload(&OfferFiles::ROUTE, ask, hash, headers, body);
    routes.plain(&format!("{UPLOADS}{{hash}}"), put(upload));
    routes.add_task(offer);
}

/// SHA-256, which a browser can check natively.
pub fn hash(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn key(hash: &str) -> Result<String> {
    let is_hash = hash.len() == 64 && hash.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    let refusal =
        || Problem::missing(format!("`{}` is no SHA-256 in lower-case hexadecimal", text::excerpt(hash)));
    is_hash.then(|| format!("files/{hash}")).ok_or_else(refusal)
}

pub fn not_stored(hash: &str) -> Problem {
    Problem::invalid(format!("the file {hash} has not been uploaded"))
}

pub fn check_stored(tx: &Tx, Link { hash, size }: &Link) -> Result {
    let sql = "SELECT 1 FROM files WHERE hash = ?1 AND size = ?2 AND state = 'stored'";
    tx.exists(sql, &[hash, &size.cast_signed()])?.then_some(()).ok_or_else(|| not_stored(hash))
}

/// Returns its size, if it is stored.
fn touch(tx: &Tx, hash: &str) -> Result<Option<i64>> {
    let sql = "UPDATE files SET touched = ?2 WHERE hash = ?1 AND state = 'stored' RETURNING size";
    Ok(tx.first(sql, &[&hash, &tx.now])?)
}

async fn offer(ask: Arc<Ask>, OfferFiles { hashes }: OfferFiles) -> Result<MissingFiles> {
    if hashes.len() > MOST_OFFERED {
        return Err(Problem::invalid(format!("offer up to {MOST_OFFERED} files at a time")));
    }
    Ok(MissingFiles { missing: missing(&ask.context, hashes).await? })
}

/// It asks the blob store too, so that publishing again mends a file that was lost.
pub async fn missing(context: &Arc<Context>, hashes: Vec<String>) -> Result<Vec<String>> {
    let work =
        move |tx: &Tx| hashes.iter().map(|hash| Ok((hash.clone(), key(hash)?, touch(tx, hash)?))).collect();
    let files: Vec<(String, String, Option<i64>)> = context.write(work).await?;
    let look = move |blobs: &Blobs| {
        let mut missing = Vec::new();
        for (hash, key, size) in files {
            if size.is_none()
                || found(blobs.size(&key)).map_err(store_failed)? != size.map(i64::cast_unsigned)
            {
                missing.push(hash);
            }
        }
        Ok(missing)
    };
    context.with_blobs(look).await
}

/// For whoever may call `route`.
pub async fn upload(
    route: &Route,
    ask: Ask,
    Path(named): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    let Ask { context, .. } = ask.screened(route)?;
    let cut = |_| {
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("send the whole file, of up to {MAX_FILE_BYTES} bytes"),
        )
    };
    let bytes = to_bytes(body, MAX_FILE_BYTES).await.map_err(cut)?;
    let (actual, bytes) = context.labour(move || (hash(&bytes), bytes)).await?;
    if actual != named {
        return Err(Problem::invalid(format!("the body's hash is {actual}")));
    }
    store(&context, actual, bytes).await?;
    Format::of_reply(&headers).respond(&Done {})
}

/// Its row comes first, so that a crash orphans no file.
pub async fn store(context: &Arc<Context>, hash: String, bytes: Bytes) -> Result {
    let (key, size, named) = (key(&hash)?, bytes.len() as i64, hash.clone());
    let announce = move |tx: &Tx| {
        let sql = "INSERT INTO files VALUES (?1, ?2, 'new', ?3)
            ON CONFLICT (hash) DO UPDATE SET touched = ?3 WHERE files.state <> 'expired'";
        let refusal = || Problem::unavailable("that file is being deleted: try again shortly");
        (tx.run(sql, &[&named, &size, &tx.now])? == 1).then_some(()).ok_or_else(refusal)
    };
    context.write(announce).await?;
    context.with_blobs(move |blobs| blobs.put(&key, &bytes).map_err(store_failed)).await?;
    context
        .write(move |tx| {
            Ok(tx.run("UPDATE files SET state = 'stored' WHERE hash = ?1", &[&hash]).map(drop)?)
        })
        .await
}

/// One that a row names, so that it is the store's fault if it is not there.
pub async fn read(context: &Context, hash: &str) -> Result<Bytes> {
    let hash = hash.to_owned();
    let read = context.with_blobs(move |blobs| read_checked(blobs, &hash)).await;
    read.map(Into::into).map_err(|it| Problem::unavailable(it.detail))
}

async fn serve(Ask { context, .. }: Ask, Path(hash): Path<String>, request: HeaderMap) -> Result<Response> {
    let key = key(&hash)?;
    let document = context.catalog.listings().find_map(|game| game.release.document(&hash));
    if let Some(document) = document {
        return respond_with_document(&context, &hash, document, &request).await;
    }
    let built_in = context.catalog.listings().find_map(|game| game.stock.0.get(&hash).cloned());
    let source = match built_in {
        Some(bytes) => Some(download::of_bytes(bytes)),
        None => download::of_stored(&context.settings.blobs, key).await?,
    };
    respond(
        format!("\"{hash}\""),
        source.ok_or_else(|| Problem::missing("this server has no such file"))?,
        &request,
    )
}

/// A range is always of the file as it is.
pub async fn respond_with_document(
    context: &Context,
    hash: &str,
    document: Arc<Document>,
    request: &HeaderMap,
) -> Result<Response> {
    let vary = [(VARY, "accept-encoding")];
    if request.contains_key(RANGE) || !takes_gzip(request) {
        let source = download::of_bytes(document.bytes.clone());
        return Ok((vary, respond(format!("\"{hash}\""), source, request)?).into_response());
    }
    let zipped = match document.zipped.get() {
        Some(zipped) => zipped.clone(),
        None => context.labour(move || document.zip()).await?,
    };
    let response = respond(format!("\"{hash}-gzip\""), download::of_bytes(zipped), request)?;
    Ok((vary, [(CONTENT_ENCODING, "gzip")], response).into_response())
}

fn respond(tag: String, source: Source, request: &HeaderMap) -> Result<Response> {
    let is_cached =
        items(request, IF_NONE_MATCH).any(|known| known == "*" || known.trim_start_matches("W/") == tag);
    // A part of the gzipped form must not be continued with the plain one.
    let is_other_form = request.get(IF_RANGE).is_some_and(|known| known != &tag);
    let response = match is_cached {
        true => StatusCode::NOT_MODIFIED.into_response(),
        false if is_other_form => download::respond(source, &HeaderMap::new()),
        false => download::respond(source, request),
    };
    let open = [(ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (ACCESS_CONTROL_EXPOSE_HEADERS, "content-range, etag")];
    let kept = [(CACHE_CONTROL, FOR_EVER), (ETAG, &tag), (CONTENT_TYPE, "application/octet-stream")];
    Ok((open, (!response.status().is_client_error()).then_some(kept), response).into_response())
}
