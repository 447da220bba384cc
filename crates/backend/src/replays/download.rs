//! Sends a replay, or a range of it.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use matchlock_protocol::admission::MatchId;

use super::search::with_entry;
use super::shelf::Spooled;
use crate::context::Context;
use crate::http::Ask;
use crate::http::download::{self, Source};
use crate::problem::Result;
use crate::text;

/// A match's replay, or its log while that is all there is.
pub async fn file(ask: Ask, Path(id): Path<String>, headers: HeaderMap) -> Result<Response> {
    let (ask, id) = (Arc::new(ask), text::match_id(&id)?);
    let source = with_entry(ask, id, move |context, entry| match entry.footage {
        Some(footage) => stored(context, &if footage.log { id.log_file() } else { id.replay_file() }),
        None => context.shelf.find(id).map(spooled),
    });
    Ok(respond(id, source.await?, &headers))
}

pub async fn log(ask: Ask, Path(id): Path<String>, headers: HeaderMap) -> Result<Response> {
    let (ask, id) = (Arc::new(ask), text::match_id(&id)?);
    let source = with_entry(ask, id, move |context, entry| match entry.footage {
        Some(_) => stored(context, &id.log_file()),
        None => context.shelf.find_file(id.log_file()).map(spooled),
    });
    Ok(respond(id, source.await?, &headers))
}

fn stored(context: &Context, name: &str) -> Option<Source> {
    download::of_blob(context.settings.blobs.clone(), super::blob_key(name))
}

fn spooled(file: Arc<Spooled>) -> Source {
    (file.footage.bytes, Arc::new(move |range| file.read(range)))
}

fn respond(id: MatchId, source: Source, request: &HeaderMap) -> Response {
    let (response, name) =
        (download::respond(source, request), format!("attachment; filename=\"{}\"", id.replay_file()));
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &name)];
    (response.status().is_success().then_some(headers), response).into_response()
}
