//! What a browser's worker and a [`Player`](super::Player) say to each other. Its twin is `worker/protocol.ts`.

use matchlock_core::{Outcome, Seat, Shapes, Team};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Milliseconds on the host's clock.
pub type Time = f64;

/// Numbers the WebSockets, so that the last words of one are not taken for those of the next.
pub type LinkId = u32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Play {
        mode: Option<String>,
        name: Option<String>,
    },
    Leave,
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
    /// A flattened frame, as little-endian doubles.
    pub frame: Option<ByteBuf>,
    /// When an update is due, if no other call comes first.
    pub wake: Option<Time>,
}

/// What the host is to do on the network.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Errand {
    Request { path: String, body: Option<ByteBuf> },
    Connect { link: LinkId, url: String, ticket: String },
    Send(LinkId, ByteBuf),
    Close(LinkId),
}

/// What has changed for the page. A match's briefing and roster come before its screen.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News {
    Briefing { shapes: Box<Shapes>, tick_rate: u32, content: ByteBuf, mode: String, seat: Seat },
    Roster(Vec<Member>),
    Screen(Screen),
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
    Lobby { problem: Option<String> },
    Joining,
    Match { cut_off: bool },
    Result { outcome: Outcome },
}
