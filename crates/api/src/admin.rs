//! What an operator can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::accounts::Account;
use crate::profile::Profile;

/// A player's account and profile.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct InspectPlayer {
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlayerFile {
    pub account: Account,
    pub profile: Profile,
    pub ban: Option<Ban>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ban {
    pub reason: String,
    /// Absent for a ban with no end.
    pub until: Option<i64>,
}

/// Adds to a player's wallet.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Credit {
    pub id: String,
    pub currency: String,
    /// Above zero.
    pub amount: i64,
}

/// Bans a player. Their sessions end, and they lose any ticket, party, room and seat.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct BanPlayer {
    pub id: String,
    /// The player is shown it.
    pub reason: String,
    /// Without it the ban has no end.
    pub seconds: Option<u32>,
}

/// Lets a banned player sign in again.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct LiftBan {
    pub id: String,
}

/// Says whether a player may override the balance in a private room.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SetDesigner {
    pub id: String,
    pub designer: bool,
}

/// Revokes all of a player's tokens.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct RevokeSessions {
    pub id: String,
}

/// Makes an invitation code.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Invite {
    /// How many accounts it can make: one by default.
    pub uses: Option<u32>,
    /// Without it the code does not expire.
    pub seconds: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Invitation {
    pub code: String,
    pub uses_left: u32,
    pub expires_at: Option<i64>,
}

/// The invitation codes that can still be used.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListInvitations {
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Invitations {
    pub invitations: Vec<Invitation>,
    pub next_cursor: Option<String>,
}

/// Makes an invitation code useless.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct WithdrawInvitation {
    pub code: String,
}

/// Keeps a replay past its retention.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct KeepReplay {
    pub id: String,
}

/// Takes the operator's pin off a replay. Players' pins stay.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ReleaseReplay {
    pub id: String,
}
