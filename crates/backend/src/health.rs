//! What an operator's tools ask.

mod metrics;
mod overview;

use std::sync::{Arc, LazyLock};

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use matchlock_api::openapi_with;

use crate::Logic;
use crate::http::{Ask, Routes};
use crate::problem::Result;

pub fn routes(routes: &mut Routes, logic: &Logic) {
    let outlines: Vec<_> = logic.outlines().cloned().collect();
    let document = Arc::new(LazyLock::new(move || Bytes::from(openapi_with(&outlines).to_string())));
    routes.plain("/healthz", get("ok\n"));
    routes.plain("/readyz", get(readiness));
    routes.plain("/metrics", get(metrics::expose));
    routes.add_task(overview::get);
    routes.plain(
        "/openapi.json",
        get(async move || ([(CONTENT_TYPE, "application/json")], (**document).clone())),
    );
}

async fn readiness(Ask { context, .. }: Ask) -> Result<&'static str> {
    metrics::of_hosts(&context).await?;
    context.read(|tx| Ok(tx.exists("SELECT 1", &[])?)).await?;
    Ok("ready\n")
}
