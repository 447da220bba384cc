//! Many measurements of one thing.

use std::time::Duration;

pub struct Sample(Vec<f64>);

impl Sample {
    pub fn of_milliseconds(times: impl IntoIterator<Item = Duration>) -> Self {
        times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect()
    }

    /// The least that so many hundredths of it do not exceed.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.0.get((self.0.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }
}
