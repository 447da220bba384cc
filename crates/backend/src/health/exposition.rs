//! Prometheus' text format.

use std::fmt::Display;

use matchlock_protocol::hosting::Metric;

/// What follows the name of a sample that has these labels.
pub fn labels<const N: usize>(labels: [(&str, &str); N]) -> String {
    let escape = |label: &str| label.replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n");
    format!("{{{}}}", labels.map(|(name, value)| format!("{name}=\"{}\"", escape(value))).join(","))
}

pub fn gauge(
    name: &str,
    help: &str,
    samples: impl IntoIterator<Item = (impl Display, impl Display)>,
) -> String {
    family(&format!("matchlock_{name}"), help, "gauge", samples)
}

/// Each sample has what follows the name, and a value.
pub fn family(
    name: &str,
    help: &str,
    kind: &str,
    samples: impl IntoIterator<Item = (impl Display, impl Display)>,
) -> String {
    let lines = samples.into_iter().map(|(suffix, value)| format!("{name}{suffix} {value}\n"));
    [format!("# HELP {name} {help}\n# TYPE {name} {kind}\n")].into_iter().chain(lines).collect()
}

pub fn exposition(Metric { name, help, value, buckets }: &Metric) -> String {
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
