//! Seasons and leaderboards.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Person;
use crate::services::Goods;

/// The leaderboard of a season's league points.
pub const LEAGUE_BOARD: &str = "league";

/// The player's standing in this season, and how their last one ended.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetLeague {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct League {
    /// From 1.
    pub season: u32,
    pub ends_at: i64,
    pub points: i64,
    pub tier: String,
    /// Absent until they have played.
    pub rank: Option<i64>,
    pub last_season: Option<SeasonResult>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeasonResult {
    pub season: u32,
    pub points: i64,
    pub tier: String,
    pub rank: i64,
    /// They were sent to the inbox.
    pub rewards: Goods,
}

/// A leaderboard from the top.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListLeaders {
    /// `league`, or one of the game's boards.
    pub board: String,
    /// For `league`: by default this one.
    pub season: Option<u32>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Leaders {
    pub entries: Vec<Standing>,
    pub next_cursor: Option<String>,
}

/// The player's place on a leaderboard, and those around it.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetNeighbours {
    pub board: String,
    pub season: Option<u32>,
    /// How many on each side: 3 by default, and up to 50.
    pub reach: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Neighbours {
    /// Absent, with no entries, if the player is not on the board.
    pub rank: Option<i64>,
    /// In the board's order, with the player's own.
    pub entries: Vec<Standing>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    /// One more than the number of players with a higher score. Of those who tie, the first there is listed first.
    pub rank: i64,
    #[serde(flatten)]
    pub person: Person,
    pub score: i64,
}
