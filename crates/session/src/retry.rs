//! When to try again.

use std::time::Duration;

use tokio::time::sleep;

use crate::Error;

/// Of a call, over about 16 seconds. That outlasts a database's restart.
pub const ATTEMPTS: u32 = 8;

const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A caller who is asked to wait for longer is told instead.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// One that is not `repeatable` is sent again only if it is known to have done nothing.
pub async fn persist<T, Attempt: Future<Output = Result<T, Error>>>(
    repeatable: bool,
    call: impl Fn() -> Attempt,
) -> Result<T, Error> {
    let is_safe =
        |error: &&Error| repeatable || matches!(error, Error::NotSent(_)) || error.status() == Some(429);
    for failures in 1..ATTEMPTS {
        let answer = call().await;
        match answer.as_ref().err().filter(is_safe).and_then(|error| pause(error, failures)) {
            Some(pause) => sleep(pause).await,
            None => return answer,
        }
    }
    call().await
}

/// `None` to give up. It is partly random, so that a crowd does not come back all at once.
pub fn pause(error: &Error, failures: u32) -> Option<Duration> {
    let asked = match error {
        Error::Refused { retry_after, .. } => retry_after.unwrap_or_default(),
        _ => Duration::ZERO,
    };
    let own = LONGEST_PAUSE.min(FIRST_PAUSE * (1 << (failures - 1))).mul_f64(0.5 + fastrand::f64());
    (error.is_passing() && asked <= LONGEST_WAIT).then_some(asked + own)
}
