//! What an operator's tools ask.

use std::sync::{Arc, LazyLock};

use axum::body::Bytes;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use matchlock_api::openapi_with;
use matchlock_protocol::hosting::Metric;

use crate::Logic;
use crate::context::Context;
use crate::http::{self, Ask, Routes};
use crate::problem::Result;

pub fn routes(routes: &mut Routes, logic: &Logic) {
    let outlines: Vec<_> = logic.outlines().cloned().collect();
    let document = Arc::new(LazyLock::new(move || Bytes::from(openapi_with(&outlines).to_string())));
    routes.plain("/healthz", get("ok\n"));
    routes.plain("/readyz", get(readiness));
    routes.plain("/metrics", get(metrics));
    routes.plain(
        "/openapi.json",
        get(async move || ([(CONTENT_TYPE, "application/json")], (**document).clone())),
    );
}

async fn readiness(Ask { context, .. }: Ask) -> Result<&'static str> {
    measure(&context).await?;
    context.read(|tx| Ok(tx.exists("SELECT 1", &[])?)).await?;
    Ok("ready\n")
}

async fn metrics(Ask { context, .. }: Ask, headers: HeaderMap) -> Result<impl IntoResponse> {
    context.settings.admin_token.check("admin", http::bearer(&headers))?;
    let text: String = measure(&context).await?.iter().map(exposition).collect();
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

/// The hosts' metrics are summed.
async fn measure(context: &Context) -> Result<Vec<Metric>> {
    let sockets = context.hub.sockets() as u64;
    let mut metrics = vec![Metric::new("matchlock_push_sockets", "Open sockets for pushes.", sockets)];
    for host in &context.settings.hosts {
        for metric in host.hosting.measure().await? {
            match metrics.iter_mut().find(|it| it.name == metric.name) {
                Some(sum) => sum.value += metric.value,
                None => metrics.push(metric),
            }
        }
    }
    Ok(metrics)
}

/// One metric in Prometheus' text format.
fn exposition(Metric { name, help, value }: &Metric) -> String {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n")
}
