//! Core NATS, which may lose any message, and keeps those of one sender in order.

mod address;

use std::sync::Arc;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectErrorKind, ConnectOptions, Event, Message, RequestErrorKind, Subscriber};
use futures_util::{FutureExt, StreamExt};
use tokio::task::unconstrained;
use tokio::time::timeout;

pub use self::address::BusAddress;
use self::address::Secret;

/// For one server, and at the start for all together.
const CONNECT_TIME: Duration = Duration::from_secs(2);
const START_TIME: Duration = Duration::from_secs(8);

/// A server that leaves three unanswered is given up.
const PING_INTERVAL: Duration = Duration::from_secs(2);

/// Once connected, it reconnects for ever, and its subscriptions with it.
#[derive(Clone)]
pub struct Bus {
    client: Client,
    prefix: Arc<str>,
}

/// Dropping it unsubscribes.
pub struct Subscription(Subscriber);

pub struct Envelope(Message);

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unanswered {
    /// The bus is away, nobody serves the subject, or the request is too large. It has had no effect.
    #[error("no node took the request")]
    Untaken,
    /// It may or may not have been carried out.
    #[error("no node answered in time")]
    Late,
}

impl Bus {
    pub async fn connect(address: &BusAddress) -> Result<Self, String> {
        let options = match address.secret.clone() {
            Secret::None => ConnectOptions::new(),
            Secret::Token(token) => ConnectOptions::with_token(token),
            Secret::Password(user, password) => ConnectOptions::with_user_and_password(user, password),
        };
        let options = options
            .name("matchlock")
            .connection_timeout(CONNECT_TIME)
            .ping_interval(PING_INTERVAL)
            .reconnect_delay_callback(pause_before)
            .event_callback(async |event| log(&event));
        let cause = match timeout(START_TIME, options.connect(address.servers.as_slice())).await {
            Ok(Ok(client)) => return Ok(Self { client, prefix: address.prefix.as_str().into() }),
            Ok(Err(cause)) if cause.kind() == ConnectErrorKind::AuthorizationViolation => {
                "it refuses the user, password or token".to_owned()
            }
            Ok(Err(cause)) if cause.kind() != ConnectErrorKind::TimedOut => cause.to_string(),
            _ => "no NATS server answers there".to_owned(),
        };
        Err(format!("cannot connect to the bus at {address}: {cause}"))
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// The most bytes that the server takes in one message.
    pub fn max_payload(&self) -> usize {
        self.client.max_payload()
    }

    /// It never waits: a message is dropped if the bus is away or behind, or if it is too large.
    pub fn publish(&self, subject: &str, payload: Vec<u8>) {
        self.send(self.subject(subject), payload);
    }

    /// Waits, for a short while at most, until what was published has left this process.
    pub async fn flush(&self) {
        if self.is_connected() {
            let _ = timeout(CONNECT_TIME, self.client.flush()).await;
        }
    }

    /// Every subscriber gets each message.
    pub async fn subscribe(&self, subject: &str) -> Result<Subscription, String> {
        self.client.subscribe(self.subject(subject)).await.map(Subscription).map_err(|it| it.to_string())
    }

    /// One of all that serve the subject gets each request, and should [reply](Self::reply).
    pub async fn serve(&self, subject: &str) -> Result<Subscription, String> {
        let subscriber = self.client.queue_subscribe(self.subject(subject), "servers".to_owned()).await;
        subscriber.map(Subscription).map_err(|it| it.to_string())
    }

    /// Like [`publish`](Self::publish), it never waits.
    pub fn reply(&self, request: &Envelope, payload: Vec<u8>) {
        if let Some(inbox) = &request.0.reply {
            self.send(inbox.to_string(), payload);
        }
    }

    pub async fn request(
        &self,
        subject: &str,
        payload: Vec<u8>,
        patience: Duration,
    ) -> Result<Envelope, Unanswered> {
        if !self.is_connected() {
            return Err(Unanswered::Untaken);
        }
        let request = async_nats::Request::new().payload(payload.into()).timeout(None);
        let answer = timeout(patience, self.client.send_request(self.subject(subject), request)).await;
        answer.map_err(|_| Unanswered::Late)?.map(Envelope).map_err(|cause| match cause.kind() {
            RequestErrorKind::TimedOut | RequestErrorKind::Other => Unanswered::Late,
            _ => Unanswered::Untaken,
        })
    }

    fn send(&self, subject: String, payload: Vec<u8>) {
        if self.is_connected() {
            unconstrained(self.client.publish(subject, payload.into())).now_or_never();
        }
    }

    fn subject(&self, name: &str) -> String {
        format!("{}.{name}", self.prefix)
    }
}

impl Subscription {
    /// It can be cancelled with nothing lost, and gives `None` only once [drained](Self::drain).
    pub async fn next(&mut self) -> Option<Envelope> {
        self.0.next().await.map(Envelope)
    }

    /// Asks for no more messages. Those that have arrived still come, but one that crosses the request is lost.
    pub async fn drain(&mut self) {
        let _ = timeout(CONNECT_TIME, self.0.drain()).await;
    }
}

impl Envelope {
    pub fn payload(&self) -> &[u8] {
        &self.0.payload
    }
}

/// Nodes that lost the server together do not come back together.
fn pause_before(attempt: usize) -> Duration {
    Duration::from_millis(fastrand::u64(..=attempt.saturating_sub(1).min(10) as u64 * 100))
}

fn log(event: &Event) {
    match event {
        Event::Disconnected => tracing::warn!("the bus is away"),
        Event::ServerError(cause) => tracing::warn!(%cause, "the bus refused something"),
        _ => {}
    }
}
