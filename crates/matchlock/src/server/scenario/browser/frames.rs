//! How smoothly a match was drawn.

use matchlock_api::playtests::ScenarioFrames;

const LONGEST_SERIES: usize = 240;

/// `times` are in milliseconds, in the order of the frames.
pub fn summarise(times: &[f64]) -> Option<ScenarioFrames> {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1];
    let worst = |stretch: &[f64]| stretch.iter().copied().fold(0.0, f64::max);
    (!times.is_empty()).then(|| ScenarioFrames {
        count: times.len() as u32,
        mean: times.iter().sum::<f64>() / times.len() as f64,
        median: rank(50),
        p95: rank(95),
        p99: rank(99),
        worst: rank(100),
        series: times.chunks(times.len().div_ceil(LONGEST_SERIES)).map(worst).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_nearest_ranks_and_the_series_keeps_each_stretchs_worst() {
        let frames = summarise(&(1..=480).rev().map(f64::from).collect::<Vec<_>>()).unwrap();
        let figures = [frames.mean, frames.median, frames.p95, frames.p99, frames.worst];
        assert_eq!(figures, [240.5, 240.0, 456.0, 476.0, 480.0]);
        assert_eq!((frames.series.len(), &frames.series[..2]), (240, &[480.0, 478.0][..]));
        assert_eq!(summarise(&[]), None);
    }
}
