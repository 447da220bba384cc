//! How the server's matches fare, by its own metrics.

use matchlock_bench::Result;
use matchlock_bench::metrics::Metrics;
use matchlock_session::Caller;

use super::fetch;

pub async fn read(admin: &Caller) -> Result<Metrics> {
    Ok(Metrics(String::from_utf8(fetch(admin.clone(), "GET", "/metrics", Vec::new()).await?)?))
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
    let times = after.histogram_since(before, "tick_duration_seconds")?;
    let [most, all] = [0.99, 1.0].map(|share| times.bound_of(share) * 1000.0);
    let mean = gain("tick_duration_seconds_sum")? * 1000.0 / ticks;
    let (overruns, late) = (gain("tick_overruns_total")?, gain("ticks_late_total")?);
    println!("| {name} | {ticks} | {mean:.3} | {most} | {all} | {overruns} | {late} |");
    Ok(())
}
