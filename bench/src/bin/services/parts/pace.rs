//! Calls that fall due at a set rate, whether or not the server keeps up.

use std::time::{Duration, Instant};

use matchlock_bench::Result;
use tokio::time::sleep_until;

/// Starts `rate` calls a second, `count` in all. `call` takes the number of one, and when it was due.
pub async fn at_rate<T: Send + 'static, Work: Future<Output = T> + Send + 'static>(
    rate: u32,
    count: usize,
    mut call: impl FnMut(usize, Instant) -> Work,
) -> Result<Vec<T>> {
    let (began, mut calls) = (Instant::now(), Vec::with_capacity(count));
    for index in 0..count {
        let due = began + Duration::from_secs(index as u64) / rate;
        sleep_until(due.into()).await;
        calls.push(tokio::spawn(call(index, due)));
    }
    // One by one: to join 100,000 at once takes seconds, which would count as the run's time.
    let mut results = Vec::with_capacity(count);
    for call in calls {
        results.push(call.await?);
    }
    Ok(results)
}

/// How many calls fall due in this time.
pub fn due_in(time: Duration, rate: u32) -> usize {
    (time * rate).as_secs_f64().ceil() as usize
}
