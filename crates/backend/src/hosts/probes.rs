//! What an operator's tools ask of a process that is only a host.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use matchlock_protocol::hosting::{HostError, Hosting, Metric};

use crate::problem::{Problem, Result};
use crate::{OperatorToken, health, http};

struct Probed {
    host: Arc<dyn Hosting>,
    tokens: Vec<OperatorToken>,
    is_heard: Box<dyn Fn() -> bool + Send + Sync>,
}

/// `/healthz`, `/readyz`, and `/metrics` for any of the tokens. `is_heard` says whether its heartbeats are answered.
pub fn host_probes(
    host: Arc<dyn Hosting>,
    tokens: Vec<OperatorToken>,
    is_heard: impl Fn() -> bool + Send + Sync + 'static,
) -> Router {
    let probed = Arc::new(Probed { host, tokens, is_heard: Box::new(is_heard) });
    let routes = Router::new().route("/healthz", get(health)).route("/readyz", get(readiness));
    routes.route("/metrics", get(metrics)).with_state(probed)
}

async fn health(State(probed): State<Arc<Probed>>) -> Result<&'static str> {
    probed.host.load().await?;
    Ok("ok\n")
}

async fn readiness(State(probed): State<Arc<Probed>>) -> Result<&'static str> {
    if probed.host.load().await?.is_draining {
        return Err(HostError::Draining.into());
    }
    (probed.is_heard)()
        .then_some("ready\n")
        .ok_or_else(|| Problem::unavailable("no API node hears this host"))
}

async fn metrics(State(probed): State<Arc<Probed>>, headers: HeaderMap) -> Result<impl IntoResponse> {
    if !probed.tokens.iter().any(|token| token.is(http::bearer(&headers))) {
        return Err(Problem::unauthorized("send the host token as `Authorization: Bearer TOKEN`"));
    }
    let (load, mut metrics) = (probed.host.load().await?, probed.host.measure().await?);
    metrics.extend([
        Metric::new("matchlock_host_capacity", "The most matches, at their cost.", load.capacity.into()),
        Metric::new("matchlock_host_draining", "Whether it takes no new match.", load.is_draining.into()),
        Metric::new(
            "matchlock_host_heard",
            "Whether its heartbeats are answered.",
            (probed.is_heard)().into(),
        ),
    ]);
    let text: String = metrics.iter().map(health::exposition).collect();
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}
