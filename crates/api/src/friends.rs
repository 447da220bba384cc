//! Friends and blocks, which all of a server's games share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Person;

/// The player's friends, requests and blocks.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListFriends {}

/// Each list has its newest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Friends {
    pub friends: Vec<Friend>,
    /// Those who have asked the player, up to 200, and those whom the player has asked.
    pub incoming: Vec<Person>,
    pub outgoing: Vec<Person>,
    pub blocked: Vec<Person>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Friend {
    #[serde(flatten)]
    pub person: Person,
    pub presence: Presence,
    /// The game of their battle.
    pub game: Option<String>,
    /// Its replay, which can be watched behind the server's delay. A private room's has none.
    pub replay_id: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Offline,
    /// They have a socket for pushes open.
    Lobby,
    /// They hold a seat.
    Battle,
}

/// Asks a player to be friends, or accepts their request.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Befriend {
    pub id: String,
}

/// Ends a friendship, or declines or withdraws a request.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Unfriend {
    pub id: String,
}

/// Hides a player's messages, ends any friendship, and refuses their requests and invitations.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Block {
    pub id: String,
}

/// Lifts a block.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Unblock {
    pub id: String,
}

/// Players of a name, in any letter case or normalisation, or the one of an id. Several can share a name.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct FindPlayers {
    pub name: String,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Players {
    pub players: Vec<Person>,
    pub next_cursor: Option<String>,
}

/// Up to 50 of those who were on the player's team in their last 20 matches, the latest first.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListTeamMates {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TeamMates {
    pub team_mates: Vec<TeamMate>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TeamMate {
    #[serde(flatten)]
    pub person: Person,
    /// Their last match together, and when it began.
    pub match_id: String,
    pub played_at: i64,
}
