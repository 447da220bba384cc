//! Channels and their messages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Person;
use crate::admin::Ban;

/// The player's channels, the one with the newest message first: up to 200 direct ones, 20 that have ended and all others.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListChannels {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Channels {
    pub channels: Vec<Channel>,
    /// What keeps the player from writing.
    pub mute: Option<Ban>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Channel {
    pub id: String,
    pub kind: ChannelKind,
    /// A public channel's name.
    pub name: Option<String>,
    /// The other player in a direct channel.
    pub with: Option<Person>,
    /// Whether the player is pushed its messages. One who has left a party, a room or a team can only read what they had.
    pub joined: bool,
    /// Others' messages after `last_read`, counted up to 999.
    pub unread: u32,
    /// The ids of two messages, or `0`.
    pub last_read: String,
    pub newest: String,
    /// When the newest was sent.
    pub updated_at: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChannelKind {
    Public,
    Clan,
    Party,
    Room,
    Team,
    Direct,
}

/// One channel. In every route `direct.PLAYER_ID` stands for the channel with that player.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetChannel {
    pub channel: String,
}

/// Has a public channel's messages pushed and counted from now on. Writing to it does so too.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct JoinChannel {
    pub channel: String,
}

/// Leaves a public channel.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct LeaveChannel {
    pub channel: String,
}

/// Notes that the player has read a channel up to a message. The mark never moves back.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct MarkRead {
    pub channel: String,
    /// By default the newest.
    pub id: Option<String>,
}

/// Sends a text or a quick phrase. Sent again with the same `Idempotency-Key`, it is stored once.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SendMessage {
    pub channel: String,
    /// Up to 1,000 characters on 20 lines.
    pub text: Option<String>,
    /// The id of one of the game's phrases.
    pub phrase: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Message {
    /// A whole number that rises by one with each message of its channel.
    pub id: String,
    pub channel: String,
    pub author: Person,
    /// Plain text, after the word filter.
    pub text: String,
    pub phrase: Option<String>,
    pub sent_at: i64,
    /// It has been deleted, and has no text. Only a push or a repeated send gives such a one.
    pub deleted: bool,
}

/// A channel's history, without deleted messages and those of blocked players.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListMessages {
    pub channel: String,
    /// Gives those after this id, oldest first. Without it the newest are first. `0` is before every message.
    pub after: Option<String>,
    pub limit: Option<u32>,
    /// It goes on in the direction of its page.
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Messages {
    pub messages: Vec<Message>,
    pub next_cursor: Option<String>,
}

/// A player's channels, as they see them.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct InspectChannels {
    pub id: String,
}

/// Any channel's history, even after everyone has left it.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct InspectMessages {
    pub channel: String,
    pub after: Option<String>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

/// Erases a message's text, and takes it off its listeners' screens.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct DeleteMessage {
    pub channel: String,
    pub id: String,
}

/// Keeps a player from writing in any channel.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MutePlayer {
    pub id: String,
    /// The player is shown it.
    pub reason: String,
    /// Without it the mute has no end.
    pub seconds: Option<u32>,
}

/// Lets a muted player write again.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct LiftMute {
    pub id: String,
}
