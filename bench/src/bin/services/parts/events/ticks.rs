//! How the server's matches fare, by its own metrics.

use matchlock_bench::Result;
use matchlock_session::Caller;

use super::fetch;

const BUCKET: &str = "matchlock_tick_duration_seconds_bucket{le=\"";

/// One reading of `/metrics`.
pub struct Metrics(String);

impl Metrics {
    pub async fn read(admin: &Caller) -> Result<Self> {
        Ok(Self(String::from_utf8(fetch(admin.clone(), "GET", "/metrics", Vec::new()).await?)?))
    }

    pub fn value(&self, name: &str) -> Result<f64> {
        let prefix = format!("matchlock_{name} ");
        let value = self.0.lines().find_map(|line| line.strip_prefix(&prefix));
        Ok(value.ok_or_else(|| format!("/metrics has no {name}"))?.parse()?)
    }

    /// Each bound in seconds, with the ticks that were within it.
    fn buckets(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.lines().filter_map(|line| {
            let (bound, ticks) = line.strip_prefix(BUCKET)?.split_once("\"} ")?;
            Some((bound.parse().ok()?, ticks.parse().ok()?))
        })
    }
}

pub fn print_head(title: &str) {
    println!(
        "\n| {title} | Ticks | Mean, ms | 99% within, ms | All within, ms | Overruns | Over 10 ms late |"
    );
    println!("|---|---|---|---|---|---|---|");
}

/// Of the ticks between two readings.
pub fn print_row(name: &str, before: &Metrics, after: &Metrics) -> Result {
    let gain = |name| Result::Ok(after.value(name)? - before.value(name)?);
    let ticks = gain("tick_duration_seconds_count")?;
    if ticks == 0.0 || gain("matches_ended_total")? > 0.0 || gain("players")? < 0.0 {
        return Err(format!("the matches did not go on {name}").into());
    }
    let [most, all] = [0.99, 1.0].map(|share| {
        let mut buckets = before.buckets().zip(after.buckets());
        let enough = buckets.find(|((_, earlier), (_, later))| later - earlier >= share * ticks);
        enough.map_or(f64::NAN, |((bound, _), _)| bound * 1000.0)
    });
    let mean = gain("tick_duration_seconds_sum")? * 1000.0 / ticks;
    let (overruns, late) = (gain("tick_overruns_total")?, gain("ticks_late_total")?);
    println!("| {name} | {ticks} | {mean:.3} | {most} | {all} | {overruns} | {late} |");
    Ok(())
}
