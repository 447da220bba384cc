//! Lists and serves the replays that a host writes, those of running matches after a delay.

mod download;
mod shelf;

use std::sync::Arc;

use axum::extract::{Path, Query, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Json, Router};
use matchlock_protocol::admission::MatchId;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

pub use self::shelf::Shelf;
use self::shelf::{Entry, Summary};
use crate::addresses::Front;
use crate::connections::Ends;
use crate::problem::Problem;
use crate::rate::RateLimit;

/// For one address. A spectator asks about once a second.
const REQUESTS_A_SECOND: u32 = 100;
const REQUEST_BURST: u32 = 1000;

const PAGE: usize = 20;
const LARGEST_PAGE: usize = 100;

#[derive(Deserialize)]
struct Search {
    game: Option<String>,
    limit: Option<usize>,
    cursor: Option<u64>,
}

#[derive(Serialize)]
struct Page {
    replays: Vec<Summary>,
    next_cursor: Option<String>,
}

pub fn router(shelf: Arc<Shelf>, front: Front) -> Router {
    let gate = Arc::new((front, RateLimit::new(REQUESTS_A_SECOND, REQUEST_BURST)));
    Router::new()
        .route("/v1/replays", get(list))
        .route("/v1/replays/{id}", get(describe))
        .route("/v1/replays/{id}/file", get(file))
        .route("/v1/replays/{id}/log", get(log))
        .route_layer(from_fn_with_state(gate, limit))
        .with_state(shelf)
}

async fn limit(
    State(gate): State<Arc<(Front, RateLimit)>>,
    Extension(ends): Extension<Ends>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (front, rate) = &*gate;
    rate.admit(front.caller(ends, request.headers()).address, "replays")?;
    Ok(next.run(request).await)
}

async fn list(State(shelf): State<Arc<Shelf>>, Query(search): Query<Search>) -> Result<Json<Page>, Problem> {
    let limit = search.limit.unwrap_or(PAGE);
    if !(1..=LARGEST_PAGE).contains(&limit) {
        return Err(Problem::new(
            StatusCode::BAD_REQUEST,
            format!("give a `limit` from 1 to {LARGEST_PAGE}"),
        ));
    }
    let game = search.game.filter(|game| !game.is_empty());
    let read = move || shelf.page(game.as_deref(), search.cursor.map(MatchId), limit);
    let (replays, next) = spawn_blocking(read).await.map_err(Problem::internal)?;
    Ok(Json(Page { replays, next_cursor: next.map(|id| id.to_string()) }))
}

async fn describe(State(shelf): State<Arc<Shelf>>, Path(id): Path<String>) -> Result<Json<Summary>, Problem> {
    Ok(Json(find(shelf, &id, Shelf::find).await?.summary.clone()))
}

async fn file(
    State(shelf): State<Arc<Shelf>>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    download::respond(find(shelf, &id, Shelf::find).await?, &headers)
}

async fn log(
    State(shelf): State<Arc<Shelf>>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    download::respond(find(shelf, &id, |shelf, id| shelf.find_file(id, id.log_file())).await?, &headers)
}

type Found = Result<Arc<Entry>, Problem>;

async fn find(shelf: Arc<Shelf>, id: &str, look: fn(&Shelf, MatchId) -> Found) -> Found {
    let id = id.parse().map_err(|_| Problem::new(StatusCode::NOT_FOUND, "a replay's id is a number"))?;
    spawn_blocking(move || look(&shelf, MatchId(id))).await.map_err(Problem::internal)?
}
