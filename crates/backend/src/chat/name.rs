//! A channel's name, which tells its kind: `global`, `clan.ID`, `party.ID`, `room.ID`, `team.MATCH.TEAM` or
//! `direct.PLAYER.PLAYER`.

use matchlock_api::chat::ChannelKind;
use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_store::{Bind, Cell, Column, Value};
use serde::{Deserialize, Serialize};

use crate::problem::{Problem, Result};
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name(String);

impl Name {
    pub fn clan(id: i64) -> Self {
        Self(format!("clan.{id}"))
    }

    /// `kind` is `party` or `room`.
    pub fn group(kind: &str, id: u64) -> Self {
        Self(format!("{kind}.{id}"))
    }

    pub fn team(id: MatchId, team: u8) -> Self {
        Self(format!("team.{id}.{team}"))
    }

    fn direct(one: PlayerId, other: PlayerId) -> Self {
        Self(format!("direct.{}.{}", PlayerId(one.0.min(other.0)), PlayerId(one.0.max(other.0))))
    }

    /// For `caller`, a direct channel needs only the other's id.
    pub fn parse(typed: &str, caller: Option<PlayerId>) -> Result<Self> {
        let typed = typed.trim().to_ascii_lowercase();
        let is_number = |part: &str| part.len() <= 20 && part.parse::<u64>().is_ok();
        match (&typed.splitn(4, '.').collect::<Vec<_>>()[..], caller) {
            (["direct", other], Some(caller)) => Ok(Self::direct(caller, text::player_id(other)?)),
            (["direct", one, other], _) => Ok(Self::direct(text::player_id(one)?, text::player_id(other)?)),
            (["clan" | "party" | "room", id], _) if is_number(id) => Ok(Self(typed)),
            (["team", id, team], _) if is_number(id) && is_number(team) => Ok(Self(typed)),
            ([public], _) if text::is_id(public) => Ok(Self(typed)),
            _ => Err(Problem::missing(format!("there is no channel `{}`", text::excerpt(&typed)))),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn kind(&self) -> ChannelKind {
        match self.0.split_once('.').map(|(kind, _)| kind) {
            None => ChannelKind::Public,
            Some("clan") => ChannelKind::Clan,
            Some("party") => ChannelKind::Party,
            Some("room") => ChannelKind::Room,
            Some("team") => ChannelKind::Team,
            Some(_) => ChannelKind::Direct,
        }
    }

    pub fn is_public(&self) -> bool {
        self.kind() == ChannelKind::Public
    }

    /// The other player, if it is a direct channel of this one.
    pub fn partner(&self, player: PlayerId) -> Option<PlayerId> {
        let (one, other) = self.0.strip_prefix("direct.")?.split_once('.')?;
        let (one, other) = (text::player_id(one).ok()?, text::player_id(other).ok()?);
        [(one, other), (other, one)].into_iter().find(|pair| pair.0 == player).map(|pair| pair.1)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Bind for Name {
    fn bind(&self) -> Value<'_> {
        self.0.bind()
    }

    fn null() -> Value<'static> {
        String::null()
    }
}

impl Column for Name {
    fn read(cell: Cell) -> Option<Self> {
        String::read(cell).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direct_channel_has_one_name_from_either_side() {
        let (ada, bob) = (PlayerId(0xa), PlayerId(0xb));
        let name = Name::parse("Direct.B", Some(ada)).unwrap();
        assert_eq!(Name::parse(&format!("direct.{bob}.{ada}"), None).unwrap(), name);
        assert_eq!([ada, bob, PlayerId(1)].map(|player| name.partner(player)), [Some(bob), Some(ada), None]);
    }

    #[test]
    fn any_text_is_refused_or_gives_a_name_that_reads_back() {
        let parts = ["direct", "clan", "team", "party", ".", ".", ".", "7", "F", "-", "é", " ", "\0"];
        let (mut random, mut kinds) = (fastrand::Rng::with_seed(1), Vec::new());
        for _ in 0..50_000 {
            let typed: String = (0..random.usize(..7)).filter_map(|_| random.choice(parts)).collect();
            let Ok(name) = Name::parse(&typed, Some(PlayerId(9))) else { continue };
            assert_eq!(Name::parse(name.as_str(), None).unwrap(), name);
            kinds.push(name.kind());
        }
        assert!(
            [ChannelKind::Public, ChannelKind::Clan, ChannelKind::Direct].iter().all(|it| kinds.contains(it))
        );
    }
}
