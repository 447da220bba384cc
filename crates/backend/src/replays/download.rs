//! Sends a replay, or a range of it.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use matchlock_protocol::pieces::Tape;

use super::search::{Entry, Files, with_entry};
use super::shelf::{self, Wanted};
use crate::context::Context;
use crate::http::Ask;
use crate::http::download::{self, Source};
use crate::problem::Result;
use crate::text;

pub async fn file(ask: Ask, Path(id): Path<String>, headers: HeaderMap) -> Result<Response> {
    respond(ask, &id, Wanted::Best, &headers).await
}

pub async fn log(ask: Ask, Path(id): Path<String>, headers: HeaderMap) -> Result<Response> {
    respond(ask, &id, Wanted::Log, &headers).await
}

async fn respond(ask: Ask, id: &str, wanted: Wanted, request: &HeaderMap) -> Result<Response> {
    let id = text::match_id(id)?;
    let source = with_entry(Arc::new(ask), id, |context, entry| source(context, entry, wanted)).await?;
    let (response, name) =
        (download::respond(source, request), format!("attachment; filename=\"{}\"", id.replay_file()));
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &name)];
    Ok((response.status().is_success().then_some(headers), response).into_response())
}

async fn source(
    context: Arc<Context>,
    Entry { id, files, .. }: Entry,
    wanted: Wanted,
) -> Result<Option<Source>> {
    let blobs = &context.settings.blobs;
    match files {
        Files::Stored(footage, origin) => {
            download::of_stored(blobs, origin.key(Tape { id, is_log: footage.log || wanted == Wanted::Log }))
                .await
        }
        Files::Growing(chains) => Ok(shelf::find(&context, id, chains, wanted)
            .await?
            .map(|file| download::of_reader(blobs, file.footage.bytes, move |_, range| file.read(range)))),
    }
}
