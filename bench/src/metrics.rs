//! What a server says of itself at `/metrics`.

use crate::Result;

/// One reading. Names are given without `matchlock_`.
#[derive(Default)]
pub struct Metrics(pub String);

/// Each bound in seconds, with the count that was within it.
pub struct Histogram(Vec<(f64, f64)>);

impl Metrics {
    pub fn value(&self, name: &str) -> Result<f64> {
        let prefix = format!("matchlock_{name} ");
        let value = self.0.lines().find_map(|line| line.strip_prefix(&prefix));
        Ok(value.ok_or_else(|| format!("/metrics has no {name}"))?.parse()?)
    }

    /// What a histogram has gained since an earlier reading.
    pub fn histogram_since(&self, earlier: &Self, name: &str) -> Result<Histogram> {
        let buckets = self.buckets(name).zip(earlier.buckets(name));
        let gains = Histogram(buckets.map(|((bound, now), (_, then))| (bound, now - then)).collect());
        if gains.count() == 0.0 {
            return Err(format!("/metrics has counted nothing in {name}").into());
        }
        Ok(gains)
    }

    fn buckets(&self, name: &str) -> impl Iterator<Item = (f64, f64)> {
        let prefix = format!("matchlock_{name}_bucket{{le=\"");
        self.0.lines().filter_map(move |line| {
            let (bound, count) = line.strip_prefix(&prefix)?.split_once("\"} ")?;
            Some((bound.parse().ok()?, count.parse().ok()?))
        })
    }
}

impl Histogram {
    /// The lowest bound that this share was within.
    pub fn bound_of(&self, share: f64) -> f64 {
        let enough = self.0.iter().find(|&&(_, count)| count >= share * self.count());
        enough.map_or(f64::INFINITY, |&(bound, _)| bound)
    }

    /// The share that is known to be within a limit.
    pub fn share_within(&self, limit: f64) -> f64 {
        self.0.iter().rfind(|&&(bound, _)| bound <= limit).map_or(0.0, |&(_, count)| count / self.count())
    }

    fn count(&self) -> f64 {
        self.0.last().map_or(0.0, |&(_, count)| count)
    }
}
