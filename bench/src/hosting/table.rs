//! Markdown tables.

use matchlock_bench::metrics::Histogram;

use super::figures::Figures;

/// A host is on time if this share of its ticks begin within so many seconds.
const PUNCTUAL_SHARE: f64 = 0.999;
const LATE: f64 = 0.005;

/// The columns that [`costs`] fills.
pub const COSTS: &str =
    "Matches | µs a match-tick | Bytes/s a client | Baseline age | Memory a match | Clients' core";

/// The columns that [`lateness`] fills.
pub const LATENESS: &str = "Ticks under 5 ms late | 99.9% within | All within";

/// `columns` has ` | ` between their names.
pub fn head(columns: &str) {
    println!("\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

pub fn costs(figures: &Figures) -> String {
    let Figures { matches, microseconds, memory, .. } = figures;
    let (bytes, clients) = (grouped(figures.bytes), percent(figures.clients_share));
    let age = figures.baseline_age.map(|age| format!("{age:.1} ticks")).unwrap_or_default();
    format!("{matches} | {} | {bytes} | {age} | {memory:.2} MiB | {clients}", grouped(*microseconds))
}

pub fn lateness(lateness: &Histogram) -> String {
    let [most, all] = [PUNCTUAL_SHARE, 1.0].map(|share| match lateness.bound_of(share) {
        f64::INFINITY => "no bound".to_owned(),
        bound => format!("{} ms", bound * 1000.0),
    });
    format!("{:.3}% | {most} | {all}", lateness.share_within(LATE) * 100.0)
}

pub fn is_on_time(lateness: &Histogram) -> bool {
    lateness.share_within(LATE) >= PUNCTUAL_SHARE
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A count, rounded, with commas between its thousands.
pub fn grouped(count: f64) -> String {
    match count.round() as u64 {
        whole @ ..1000 => whole.to_string(),
        whole => format!("{},{:03}", grouped((whole / 1000) as f64), whole % 1000),
    }
}
