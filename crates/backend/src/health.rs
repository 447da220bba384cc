//! The routes that supervisors and monitoring call.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use matchlock_protocol::hosting::{Hosting, Metric};

use crate::AdminToken;
use crate::problem::Problem;

#[derive(Clone)]
struct Health {
    host: Arc<dyn Hosting>,
    admin_token: AdminToken,
}

pub fn router(host: Arc<dyn Hosting>, admin_token: AdminToken) -> Router {
    Router::new()
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/metrics", get(metrics))
        .with_state(Health { host, admin_token })
}

async fn readiness(State(health): State<Health>) -> Result<&'static str, Problem> {
    health.host.measure().await?;
    Ok("ready\n")
}

async fn metrics(State(health): State<Health>, headers: HeaderMap) -> Result<impl IntoResponse, Problem> {
    health.admin_token.check(&headers)?;
    let text: String = health.host.measure().await?.iter().map(exposition).collect();
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

/// One metric in Prometheus' text format.
fn exposition(Metric { name, help, value }: &Metric) -> String {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n")
}
