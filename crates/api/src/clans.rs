//! Clans, which all of a server's games share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Person;
use crate::friends::Presence;

/// Founds a clan, which the player leads.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct CreateClan {
    /// Up to 48 characters. If another clan has it in any letter case or normalisation, the code is `name_taken`.
    pub name: String,
    /// Up to 1,000 characters.
    pub description: Option<String>,
    /// By default `open`.
    pub admission: Option<Admission>,
    /// The most members: by default all that the server allows.
    pub size_limit: Option<u32>,
}

/// The leader changes the fields that are given.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ChangeClan {
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub admission: Option<Admission>,
    pub size_limit: Option<u32>,
}

/// Who can join. Someone who is invited always can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
    Open,
    Application,
    Invitation,
}

/// From the lowest.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Member,
    Officer,
    Leader,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClanSummary {
    pub id: String,
    pub name: String,
    pub description: String,
    pub admission: Admission,
    pub member_count: u32,
    pub size_limit: u32,
    pub founded_at: i64,
}

/// A clan and its members.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetClan {
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Clan {
    #[serde(flatten)]
    pub summary: ClanSummary,
    /// Its channel.
    pub chat: String,
    /// In the game's ranking. It has no rank until a member has played.
    pub points: i64,
    pub rank: Option<i64>,
    /// The leader, the officers and the rest, each by length of standing.
    pub members: Vec<ClanMember>,
    /// Only its leader and officers are told of these.
    pub applicants: Vec<Person>,
    pub invited: Vec<Person>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClanMember {
    #[serde(flatten)]
    pub person: Person,
    pub role: Role,
    pub joined_at: i64,
    /// What they have earned the clan in this game.
    pub points: i64,
    /// Only members are told.
    pub presence: Option<Presence>,
}

/// The player's clan, or their ways into one.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetMembership {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Membership {
    pub clan: Option<Clan>,
    pub applications: Vec<ClanSummary>,
    pub invitations: Vec<ClanSummary>,
}

/// Clans in the order of their names.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SearchClans {
    /// Any part of a name, in any letter case.
    pub name: Option<String>,
    /// Only those that have a free place, and are open or take applications.
    pub joinable: Option<bool>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Clans {
    pub clans: Vec<ClanSummary>,
    pub next_cursor: Option<String>,
}

/// The clans whose members have earned the most points in a game.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct RankClans {
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClanRanking {
    pub entries: Vec<ClanStanding>,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClanStanding {
    /// One more than the number of clans with more points.
    pub rank: i64,
    pub points: i64,
    #[serde(flatten)]
    pub clan: ClanSummary,
}

/// Joins a clan that is open or has invited the player, or applies to one that takes applications.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct JoinClan {
    pub id: String,
}

/// Leaves a clan, withdraws an application to it or declines its invitation.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct LeaveClan {
    pub id: String,
}

/// The leader ends a clan.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct DisbandClan {
    pub id: String,
}

/// The leader gives a member a role. Giving `leader` hands the clan over, and leaves the giver an officer.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SetRole {
    pub id: String,
    pub player_id: String,
    pub role: Role,
}

/// Removes a member of a lower role, who for a day can come back only by invitation.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct KickFromClan {
    pub id: String,
    pub player_id: String,
}

/// An officer or the leader lets an applicant in.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct AcceptApplicant {
    pub id: String,
    pub player_id: String,
}

/// An officer or the leader turns an applicant down, whose inbox says so.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct RejectApplicant {
    pub id: String,
    pub player_id: String,
}

/// An officer or the leader invites a player. One who has applied is let in.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct InviteToClan {
    pub id: String,
    pub player_id: String,
}

/// An officer or the leader takes an invitation back.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct UninviteFromClan {
    pub id: String,
    pub player_id: String,
}

/// Disbands any clan.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct RemoveClan {
    pub id: String,
}
