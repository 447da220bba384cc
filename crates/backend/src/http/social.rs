//! Passes players' social requests over the bus to any node with the role `social`.
//!
//! The API node counts a request against its address, and the social node against its account. All that lasts is in the
//! database, so the API node can answer any of them itself, and does so if no social node takes it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use matchlock_api::{Access, Route};
use matchlock_protocol::hosting::Metric;
use matchlock_store::{Bus, Subscription, Unanswered};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::drain::Busy;
use super::routes::{Bound, Parameters};
use super::{Ask, Routes};
use crate::clock::Time;
use crate::cluster::NodeRole;
use crate::context::Context;
use crate::economy::IdempotencyKey;
use crate::problem::{Problem, Result};
use crate::{chat, clans, friends, inbox, reports};

const SUBJECT: &str = "social";
const LEAVING: &str = "social-leaving";

/// It leaves the API node time to answer by itself.
const PATIENCE: Duration = Duration::from_secs(4);

/// After a reply that never came, the API node keeps its requests for so long.
const RESPITE: Duration = Duration::from_secs(10);

/// A request that crosses a node's unsubscribing is lost. So the node says so this long before, and API nodes keep their
/// requests until well after.
const NOTICE: Duration = Duration::from_millis(500);

/// On one social node. It hands any more back.
const MAX_UNDER_WAY: usize = 4096;

static ROUTES: LazyLock<HashMap<&str, Bound>> = LazyLock::new(|| {
    let mut routes = Routes::default();
    for service in [chat::SERVICE, friends::SERVICE, clans::SERVICE, inbox::SERVICE, reports::SERVICE] {
        (service.routes)(&mut routes);
    }
    let of_players = routes.bound.into_iter().filter(|bound| bound.route.access == Access::Player);
    of_players.map(|bound| (bound.route.name, bound)).collect()
});

#[derive(Default)]
pub struct Relay {
    /// Until then this node answers by itself.
    rest_ends: Mutex<Option<Instant>>,
    passed_on: AtomicU64,
}

/// The body follows it. So it does an [`Outcome`].
#[derive(Serialize, Deserialize)]
struct Errand {
    route: String,
    /// After this, nobody waits for it, and the player may have changed their mind.
    deadline: i64,
    subscriber: Option<IpAddr>,
    target: String,
    parameters: Parameters,
    headers: Headers,
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Answered {
        status: u16,
        headers: Headers,
    },
    /// Nothing was done.
    Declined,
}

type Headers = Vec<(String, String)>;

impl Relay {
    pub fn metrics(&self) -> Vec<Metric> {
        let help = "Social requests that a social node answered for this one.";
        vec![Metric::new("matchlock_social_requests_passed_on_total", help, self.passed_on.load(Relaxed))]
    }

    fn rest(&self, time: Duration) {
        let mut ends = self.rest_ends();
        *ends = Some(Instant::now() + time).max(*ends);
    }

    fn rest_ends(&self) -> MutexGuard<'_, Option<Instant>> {
        self.rest_ends.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The way to the social nodes, if this route is now theirs.
pub fn bus_for<'a>(Context { settings, relay, .. }: &'a Context, route: &Route) -> Option<&'a Bus> {
    settings.bus.as_ref().filter(|_| {
        !settings.node.has(NodeRole::Social)
            && ROUTES.contains_key(route.name)
            && relay.rest_ends().is_none_or(|time| time < Instant::now())
    })
}

/// `None` if this node is to answer.
pub async fn pass_on(
    bus: &Bus,
    Ask { context, subscriber, .. }: &Ask,
    route: &Route,
    (head, parameters, body): (&Parts, &Parameters, &[u8]),
) -> Result<Option<Response>> {
    let errand = Errand {
        route: route.name.to_owned(),
        deadline: (context.settings.clock.now() + PATIENCE).0,
        subscriber: *subscriber,
        target: head.uri.to_string(),
        parameters: parameters.clone(),
        headers: spelled(&head.headers),
    };
    let reply = match bus.request(SUBJECT, pack(&errand, body), PATIENCE).await {
        Err(Unanswered::Untaken) => return Ok(None),
        reply => reply.ok(),
    };
    match reply.as_ref().and_then(|reply| unpack(reply.payload())) {
        Some((Outcome::Declined, _)) => Ok(None),
        Some((Outcome::Answered { status, headers }, body)) => {
            context.relay.passed_on.fetch_add(1, Relaxed);
            let status = StatusCode::from_u16(status).map_err(Problem::internal)?;
            Ok(Some((status, header_map(headers), Body::from(body.to_vec())).into_response()))
        }
        None => {
            context.relay.rest(RESPITE);
            tracing::warn!(route = route.name, "a social node did not answer");
            let detail = "the social service did not answer, and may or may not have done this";
            let is_safe = route.may_repeat(IdempotencyKey::is_in(&head.headers));
            if is_safe { Ok(None) } else { Err(Problem::new(StatusCode::GATEWAY_TIMEOUT, detail)) }
        }
    }
}

pub async fn start(context: &Arc<Context>, bus: &Bus) -> std::result::Result<(), String> {
    if context.settings.node.has(NodeRole::Social) {
        tokio::spawn(serve(context.clone(), bus.clone(), bus.serve(SUBJECT).await?, context.drain.hold()));
    } else {
        let (context, mut notices) = (context.clone(), bus.subscribe(LEAVING).await?);
        tokio::spawn(async move {
            while notices.next().await.is_some() {
                context.relay.rest(4 * NOTICE);
            }
        });
    }
    Ok(())
}

/// At a drain it leaves the group, and answers all that it was given.
async fn serve(context: Arc<Context>, bus: Bus, mut errands: Subscription, _busy: Busy) {
    let (turns, mut has_left) = (Arc::new(Semaphore::new(MAX_UNDER_WAY)), false);
    let mut leaving = pin!(async {
        context.drain.begun().await;
        bus.publish(LEAVING, Vec::new());
        sleep(NOTICE).await;
    });
    loop {
        let next = tokio::select! {
            next = errands.next() => next,
            () = &mut leaving, if !has_left => {
                has_left = true;
                errands.drain().await;
                continue;
            }
            // A bus that is away would never confirm that nothing more is coming.
            () = sleep(PATIENCE), if has_left => None,
        };
        let Some(errand) = next else { break };
        let (context, bus, turn) = (context.clone(), bus.clone(), turns.clone().try_acquire_owned());
        tokio::spawn(async move {
            let reply = if turn.is_ok() { carry_out(context, errand.payload()).await } else { None };
            bus.reply(&errand, reply.unwrap_or_else(|| pack(&Outcome::Declined, &[])));
        });
    }
    let _ = turns.acquire_many(MAX_UNDER_WAY as u32).await;
    bus.flush().await;
}

/// `None` if it is too late, or from a version that this one does not understand.
async fn carry_out(context: Arc<Context>, message: &[u8]) -> Option<Vec<u8>> {
    let (Errand { route, deadline, subscriber, target, parameters, headers }, body) = unpack(message)?;
    let bound = ROUTES.get(&*route).filter(|_| context.settings.clock.now() < Time(deadline))?;
    let mut request = Request::new(Body::from(body.to_vec()));
    (*request.uri_mut(), *request.headers_mut()) = (target.parse().ok()?, header_map(headers));
    let ask = Ask::new(context, subscriber, request.headers()).await.ok()?.under(&bound.route);

    let (head, body) = bound.answer(ask, parameters, request).await.into_response().into_parts();
    let outcome = Outcome::Answered { status: head.status.as_u16(), headers: spelled(&head.headers) };
    Some(pack(&outcome, &to_bytes(body, usize::MAX).await.unwrap_or_default()))
}

fn pack(head: &impl Serialize, body: &[u8]) -> Vec<u8> {
    let mut message = rmp_serde::to_vec_named(head).expect("a head is plain data");
    message.extend(body);
    message
}

fn unpack<Head: DeserializeOwned>(mut message: &[u8]) -> Option<(Head, &[u8])> {
    Some((rmp_serde::from_read(&mut message).ok()?, message))
}

/// A value that is not ASCII stays so, and is refused or ignored as it would be here.
fn spelled(headers: &HeaderMap) -> Headers {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    headers.iter().map(|(name, value)| (name.to_string(), text(value))).collect()
}

fn header_map(headers: Headers) -> HeaderMap {
    let read = |(name, value): (String, String)| {
        Some((HeaderName::try_from(name).ok()?, HeaderValue::try_from(value).ok()?))
    };
    headers.into_iter().filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_gives_back_its_body_and_a_damaged_one_is_read_or_refused() {
        let headers = vec![("content-type".to_owned(), "application/json".to_owned())];
        let good = pack(&Outcome::Answered { status: 200, headers }, b"{}");
        assert!(matches!(unpack(&good), Some((Outcome::Answered { status: 200, .. }, b"{}"))));
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut bytes = good[..random.usize(1..=good.len())].to_vec();
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            assert!(unpack::<Outcome>(&bytes).is_none_or(|(_, body)| bytes.ends_with(body)));
        }
    }
}
