//! What a browser's worker and a [`Player`](super::Player) say to each other. Its twin is `worker/protocol.ts`.

use matchlock_client::Statistics;
use matchlock_core::{Frame, Outcome, Seat, Shapes, Team};
use matchlock_protocol::admission::{ContentId, WebTransport};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Milliseconds on the host's clock.
pub type Time = f64;

/// Numbers the links, so that the last words of one are not taken for those of the next.
pub type LinkId = u32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Call {
    /// The game's content. Local play needs it, and a match on the server then starts without a download.
    Preload {
        id: ContentId,
        packed: ByteBuf,
    },
    /// With the pass that the services gave for a seat.
    Enter(String),
    PlayLocally {
        mode: String,
        name: String,
        seed: u32,
    },
    Leave,
    /// Adds delay and loss to this link and the next ones.
    Impair {
        round_trip_ms: u16,
        loss_percent: u8,
    },
    /// Asks for [`News::Statistics`].
    Measure,
    /// Marks this moment in the replay, with a note.
    Bookmark(String),
    /// Asks for [`News::Recording`].
    Save,
    /// A number for each of the input's columns.
    Input(Vec<f64>),
    Response {
        status: u16,
        body: ByteBuf,
    },
    RequestFailed(String),
    Opened(LinkId),
    Packet(LinkId, ByteBuf),
    Closed(LinkId, String),
    Update,
    /// Asks for the picture at this moment.
    Frame(Time),
}

#[derive(Serialize)]
pub struct Reply {
    pub errands: Vec<Errand>,
    pub news: Vec<News>,
    /// An [abridged](super::abridger) frame, as little-endian doubles.
    pub frame: Option<ByteBuf>,
    /// When an update is due, if no other call comes first.
    pub wake: Option<Time>,
}

/// A flattened frame, as little-endian doubles. `numbers` is working space.
pub fn flat_bytes(frame: &Frame, numbers: &mut Vec<f64>) -> ByteBuf {
    frame.flatten(numbers);
    little_endian(numbers)
}

pub fn little_endian(numbers: &[f64]) -> ByteBuf {
    numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened().into()
}

/// What the host is to do on the network.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Errand {
    Request { path: String, body: Option<ByteBuf> },
    Connect { link: LinkId, ticket: String, websocket: String, webtransport: Option<WebTransport> },
    Send(LinkId, ByteBuf),
    Close(LinkId),
}

/// What has changed for the page. A match's briefing and roster come before its screen.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News {
    Briefing {
        shapes: Box<Shapes>,
        tick_rate: u32,
        content: ByteBuf,
        mode: String,
        seat: Seat,
        /// The team that no person can join.
        enemies: Option<Team>,
        local: bool,
        /// The id of the server's replay.
        replay: Option<String>,
    },
    Roster(Vec<Member>),
    Screen(Screen),
    Statistics(Statistics),
    /// A replay file of what the player has seen, if there is anything.
    Recording(Option<ByteBuf>),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Member {
    pub name: String,
    pub team: Team,
    pub bot: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "screen", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Screen {
    Lobby {
        problem: Option<String>,
    },
    Joining,
    /// `catching_up` is in whole percent.
    Match {
        cut_off: bool,
        catching_up: Option<u8>,
    },
    Result {
        outcome: Outcome,
    },
}
