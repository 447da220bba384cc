//! The letters that the server writes.

use matchlock_api::clans::{ClanSummary, Role};
use matchlock_api::inbox::{Notice, Text};
use matchlock_api::leagues::SeasonResult;
use matchlock_api::services::Goods;
use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;

use super::{Contents, Envelope, LIFETIME};
use crate::context::Tx;
use crate::http::Entrant;
use crate::problem::Result;

/// What has happened between a player and a clan.
#[derive(Clone, Copy)]
pub enum Event {
    Invited,
    Accepted,
    Rejected,
    Kicked,
    Appointed(Role),
    Disbanded,
}

pub fn tell_of_clan(tx: &Tx, player: PlayerId, clan: &ClanSummary, event: Event) -> Result {
    let ClanSummary { id, name, .. } = clan;
    let (code, title, body) = match event {
        Event::Invited => ("invited", "A clan invites you", format!("You are invited to join {name}.")),
        Event::Accepted => ("accepted", "Application accepted", format!("You are now a member of {name}.")),
        Event::Rejected => {
            ("rejected", "Application declined", format!("Your application to {name} was declined."))
        }
        Event::Kicked => ("kicked", "Removed from your clan", format!("You were removed from {name}.")),
        Event::Appointed(Role::Member) => {
            ("member", "A new role", format!("You are no longer an officer of {name}."))
        }
        Event::Appointed(Role::Officer) => {
            ("officer", "Promoted", format!("You are now an officer of {name}."))
        }
        Event::Appointed(Role::Leader) => ("leader", "You lead your clan", format!("You now lead {name}.")),
        Event::Disbanded => ("disbanded", "Your clan has ended", format!("{name} was disbanded.")),
    };
    let notice = notice(&format!("clan_{code}"), [("clan_id", id.clone()), ("clan", name.clone())]);
    tell(tx, player, None, Text { title: title.to_owned(), body }, notice, Goods::new())
}

/// `tier` is the name of the result's.
pub fn tell_of_season(tx: &Tx, who: &Entrant, result: &SeasonResult, tier: &str) -> Result {
    let SeasonResult { season, rank, rewards, .. } = result;
    let text = Text {
        title: format!("Season {season} has ended"),
        body: format!("You finished in {tier}, at rank {rank}."),
    };
    let values = [("season", season.to_string()), ("tier", result.tier.clone()), ("rank", rank.to_string())];
    tell(tx, who.id, Some(who.game.name), text, notice("season_ended", values), rewards.clone())
}

fn notice<const N: usize>(code: &str, values: [(&str, String); N]) -> Notice {
    Notice { code: code.to_owned(), values: values.map(|(name, value)| (name.to_owned(), value)).into() }
}

/// What a player has earned waits for them, however long they stay away.
fn tell(tx: &Tx, player: PlayerId, game: Option<&str>, text: Text, notice: Notice, rewards: Goods) -> Result {
    let envelope = Envelope {
        player: Some(player),
        game: game.map(Into::into),
        tier: None,
        platform: None,
        series: None,
        is_for_existing: false,
        starts: tx.now,
        ends: rewards.is_empty().then(|| tx.now + LIFETIME),
    };
    let (texts, default_language) = ([("en".to_owned(), text)].into(), "en".to_owned());
    let contents = Contents { texts, default_language, notice: Some(notice), rewards };
    // Or a clan could fill an inbox by inviting again and again.
    if contents.rewards.is_empty() {
        tx.run("DELETE FROM letters WHERE player = ?1 AND contents = ?2", &[&player, &Json(&contents)])?;
    }
    super::post(tx, &envelope, &contents, None).map(drop)
}
