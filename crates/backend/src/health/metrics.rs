//! `/metrics`, in Prometheus' text format.

use std::fmt::Display;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use matchlock_api::Roles;
use matchlock_api::operations::{Overview, QueueStatus};
use matchlock_protocol::hosting::Metric;

use super::overview;
use crate::context::Context;
use crate::http::Ask;
use crate::problem::Result;

pub async fn expose(ask: Ask) -> Result<impl IntoResponse> {
    ask.allow(Roles::ALL)?;
    let (context, hosts) = (&ask.context, of_hosts(&ask.context).await?);
    // Matches go on while the database is away, and their metrics are then wanted most.
    let services = context.read(overview::read).await.map(|it| of_services(&it)).unwrap_or_default();
    let sockets = gauge("push_sockets", "Open sockets for pushes.", [("", context.hub.sockets())]);
    let counted = context.intake.metrics().into_iter().chain(hosts).map(|metric| exposition(&metric));
    let text: String = [sockets, services].into_iter().chain(counted).collect();
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

/// Summed over the built-in hosts.
pub async fn of_hosts(context: &Context) -> Result<Vec<Metric>> {
    let mut sums = Vec::<Metric>::new();
    for host in &context.settings.hosts {
        for metric in host.hosting.measure().await? {
            let Some(sum) = sums.iter_mut().find(|it| it.name == metric.name) else {
                sums.push(metric);
                continue;
            };
            sum.value += metric.value;
            sum.buckets.iter_mut().zip(metric.buckets).for_each(|((_, sum), (_, count))| *sum += count);
        }
    }
    Ok(sums)
}

fn of_services(Overview { players_online, open_reports, queues, hosts, .. }: &Overview) -> String {
    let by_queue = |value: fn(&QueueStatus) -> f64| {
        queues.iter().map(move |it| {
            let [game, queue, region] = [&it.game, &it.queue, &it.region].map(|label| escape(label));
            (format!("{{game=\"{game}\",queue=\"{queue}\",region=\"{region}\"}}"), value(it))
        })
    };
    [
        gauge("players_online", "Players with a socket for pushes, or a seat.", [("", players_online)]),
        gauge("reports_open", "Reports and flags that have no resolution.", [("", open_reports)]),
        gauge("outside_hosts", "A studio's own servers that are registered.", [("", hosts.len())]),
        gauge("queue_players", "Players who wait for a match.", by_queue(|it| it.players.into())),
        gauge(
            "queue_wait_seconds",
            "The longest that any has waited.",
            by_queue(|it| it.longest_wait_seconds),
        ),
    ]
    .concat()
}

fn escape(label: &str) -> String {
    label.replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n")
}

fn gauge(name: &str, help: &str, samples: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    family(&format!("matchlock_{name}"), help, "gauge", samples)
}

/// Each sample has what follows the name, and a value.
fn family(
    name: &str,
    help: &str,
    kind: &str,
    samples: impl IntoIterator<Item = (impl Display, impl Display)>,
) -> String {
    let lines = samples.into_iter().map(|(suffix, value)| format!("{name}{suffix} {value}\n"));
    [format!("# HELP {name} {help}\n# TYPE {name} {kind}\n")].into_iter().chain(lines).collect()
}

fn exposition(Metric { name, help, value, buckets }: &Metric) -> String {
    let Some(&(_, count)) = buckets.last() else {
        return family(name, help, if name.ends_with("_total") { "counter" } else { "gauge" }, [("", value)]);
    };
    let buckets = buckets.iter().map(|&(bound, count)| {
        let bound = if bound.is_finite() { bound.to_string() } else { "+Inf".to_owned() };
        (format!("_bucket{{le=\"{bound}\"}}"), count as f64)
    });
    let totals = [("_sum".to_owned(), *value), ("_count".to_owned(), count as f64)];
    family(name, help, "histogram", buckets.chain(totals))
}
