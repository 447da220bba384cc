//! Runs a studio's calls to its other systems.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use axum::http::StatusCode;
use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use super::{Refusal, guarded};
use crate::problem::Problem;

pub const TIME_LIMIT: Duration = Duration::from_secs(5);

/// It leaves the transaction some of the time that a request has.
pub const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(8);

/// Of calls that are under way at once.
const WIDTH: usize = 256;

pub type Pending<T> = BoxFuture<'static, Result<T, Refusal>>;

/// Each route and provider has its own, so a system that stalls holds up only what needs it.
pub struct Lane {
    /// As in "the provider `steam`".
    what: Arc<str>,
    pub time_limit: Duration,
    turns: Arc<Semaphore>,
}

impl Lane {
    pub fn new(what: String) -> Self {
        Self { what: what.into(), time_limit: TIME_LIMIT, turns: Arc::new(Semaphore::new(WIDTH)) }
    }

    /// Each call has a thread, so one that blocks where it should await stalls nothing else.
    pub async fn run<T: Send + 'static>(&self, call: Pending<T>) -> Result<T, Refusal> {
        let busy = || Problem::unavailable(format!("{} is busy: try again shortly", self.what));
        let turn = self.turns.clone().try_acquire_owned().map_err(|_| Refusal::of(busy()))?;
        let (runtime, what, time_limit) = (Handle::current(), self.what.clone(), self.time_limit);
        let (reply, answer) = oneshot::channel();
        thread::Builder::new().name("studio".to_owned()).spawn(move || {
            let in_time = || runtime.block_on(async { timeout(time_limit, call).await.ok().transpose() });
            // The request may have stopped waiting.
            let _ = reply.send(guarded(&what, in_time));
            drop(turn);
        })?;
        let answer = timeout(time_limit, answer).await.ok().and_then(Result::ok);
        answer.and_then(Result::transpose).unwrap_or_else(|| {
            tracing::warn!("{} did not answer within {time_limit:?}", self.what);
            let detail = format!("{} did not answer in time: try again shortly", self.what);
            Err(Refusal::of(Problem::new(StatusCode::GATEWAY_TIMEOUT, detail)))
        })
    }
}
