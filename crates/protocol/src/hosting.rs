//! All that a backend and a host say to each other. Every message is plain data, so it can cross a network.

use std::net::SocketAddr;
use std::pin::Pin;

use matchlock_core::{Outcome, Terms, Tick};
use serde::{Deserialize, Serialize};

use crate::admission::{ContentId, MatchId};

/// A host's answer, which may take a while.
pub type Reply<'a, T> = Pin<Box<dyn Future<Output = Result<T, HostError>> + Send + 'a>>;

/// What a backend can ask of a host.
pub trait Hosting: Send + Sync {
    /// Makes a match and starts its countdown.
    fn open(&self, order: MatchOrder) -> Reply<'_, Placement>;

    /// The host's measurements. An answer shows that each of its threads is running.
    fn measure(&self) -> Reply<'_, Vec<Metric>>;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchOrder {
    pub id: MatchId,
    pub game: String,
    pub content: ContentId,
    pub terms: Terms,
}

/// Where players reach a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// Its IP address is unspecified if the host listens on all that it has.
    pub udp: SocketAddr,
    /// A URL, or a path on the backend's own address.
    pub websocket: String,
    pub webtransport: Option<WebTransportPlace>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WebTransportPlace {
    /// Its IP address is unspecified if the host listens on all that it has.
    pub address: SocketAddr,
    pub path: String,
    /// The host shows one of these for as long as the match can last.
    pub certificate_hashes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum HostError {
    #[error("the server is full: it runs at most {0} matches")]
    Full(usize),
    #[error("the host does not have this game with this content")]
    UnknownGame,
    #[error("the game failed while it set the match up")]
    Fault,
    #[error("the host is not answering")]
    Unavailable,
}

/// A host tells this once of each match that it opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchEnded {
    pub id: MatchId,
    pub ending: Ending,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With the tick of the last step.
    Finished(Tick, Outcome),
    /// No player came, or all left.
    Abandoned,
    /// The game panicked, with this message.
    Fault(String),
    Shutdown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metric {
    /// By Prometheus' custom, the name of a value that only rises ends in `_total`.
    pub name: String,
    pub help: String,
    pub value: u64,
}

impl Metric {
    pub fn new(name: &str, help: &str, value: u64) -> Self {
        Self { name: name.to_owned(), help: help.to_owned(), value }
    }
}
