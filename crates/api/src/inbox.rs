//! Letters: the studio's news and gifts, season rewards and clan notices.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::services::Goods;

/// The player's letters in a game, newest first.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListInbox {
    /// Such as `pt-BR`. A letter without it is given in `pt`, or else in its default.
    pub language: Option<String>,
    /// Such as `web` or `ios`. Without it there are no letters that were sent to a platform.
    pub platform: Option<String>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Inbox {
    pub letters: Vec<Letter>,
    /// How many letters, on all pages, are unread or have a reward to claim.
    pub waiting: u32,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Letter {
    pub id: String,
    #[serde(flatten)]
    pub text: Text,
    pub language: String,
    /// Whether it went to many players.
    pub news: bool,
    /// What the server wrote it about, so that a client can put that in its own words.
    pub notice: Option<Notice>,
    pub rewards: Goods,
    pub sent_at: i64,
    pub expires_at: Option<i64>,
    pub read: bool,
    pub claimed: bool,
}

/// Plain text.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Text {
    /// One line of up to 120 characters.
    pub title: String,
    /// Up to 5,000 characters.
    #[serde(default)]
    pub body: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Notice {
    /// `season_ended`, or `clan_` and one of `invited`, `accepted`, `rejected`, `kicked`, `officer`, `member`, `leader`
    /// and `disbanded`.
    pub code: String,
    /// `season`, `tier` and `rank`, or `clan_id` and `clan`.
    pub values: BTreeMap<String, String>,
}

/// Marks a letter as read.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ReadLetter {
    pub id: String,
    pub platform: Option<String>,
}

/// Pays a letter's rewards. If they have been paid, the refusal's code is `already_claimed`.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ClaimLetter {
    pub id: String,
    pub platform: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Claimed {
    /// As much as there was room for, with the gifts of any new level.
    pub rewards: Goods,
}

/// Takes a letter out of the player's inbox, unless it has a reward to claim.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct DismissLetter {
    pub id: String,
    pub platform: Option<String>,
}

/// Sends a letter to one player, to a league's tier or a platform, or with none of those to everyone. Sent again with
/// the same `Idempotency-Key`, it is stored once.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SendLetter {
    pub player_id: Option<String>,
    /// The id of a tier of the game's league.
    pub tier: Option<String>,
    pub platform: Option<String>,
    /// Whether it shows in this game alone, as one with a `tier` or `rewards` always does.
    #[serde(default)]
    pub game_only: bool,
    /// Whoever has opened one letter of a series gets no other, as when each tier or platform has its own gift.
    pub series: Option<String>,
    /// Whether accounts that are made after it starts go without.
    #[serde(default)]
    pub existing_only: bool,
    /// For each of up to 64 languages.
    pub texts: BTreeMap<String, Text>,
    /// By default `en`, or the only one.
    pub default_language: Option<String>,
    #[serde(default)]
    pub rewards: Goods,
    /// By default now, and 30 days after that.
    pub starts_at: Option<i64>,
    pub expires_at: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SentLetter {
    pub id: String,
    pub player_id: Option<String>,
    pub game: Option<String>,
    pub tier: Option<String>,
    pub platform: Option<String>,
    pub series: Option<String>,
    pub existing_only: bool,
    pub texts: BTreeMap<String, Text>,
    pub default_language: String,
    pub rewards: Goods,
    pub starts_at: i64,
    pub expires_at: Option<i64>,
}

/// The letters to many players, or else those to one, the last to start first.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListSentLetters {
    pub player_id: Option<String>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SentLetters {
    pub letters: Vec<SentLetter>,
    pub next_cursor: Option<String>,
}

/// Makes a letter expire now. What has been claimed stays paid.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct WithdrawLetter {
    pub id: String,
}
