//! Finds a player for an operator, and gathers what is known of them.

use matchlock_api::admin::{FoundPlayer, FoundPlayers, InspectPlayer, PlayerFile, SearchPlayers};
use matchlock_protocol::admission::PlayerId;

use super::{bans, email, mail, sanction};
use crate::context::Tx;
use crate::http::{Admin, Entrant, Routes};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::{chat, clans, presence, profile, reports, text};

/// That of an email address.
const LONGEST_TEXT: usize = 254;

/// A folded name and an id.
type Key = (String, i64);

pub fn routes(routes: &mut Routes) {
    routes.add(search);
    routes.add(inspect);
}

fn search(tx: &Tx, admin: &Admin, call: &SearchPlayers) -> Result<FoundPlayers> {
    let page = Page::<Key>::new(call.limit, &call.cursor)?;
    let mut keys = match text::tidy("a search", call.text.as_deref(), LONGEST_TEXT)? {
        None => newest(tx, &page)?,
        Some(typed) => match identified(tx, admin, &typed)? {
            Some(player) => vec![(String::new(), player.0.cast_signed())],
            None => named(tx, &typed, &page)?,
        },
    };
    let next_cursor = page.cut(&mut keys, Key::clone);
    let players = keys.into_iter().map(|(_, id)| summarise(tx, PlayerId(id.cast_unsigned())));
    Ok(FoundPlayers { players: players.collect::<Result<_>>()?, next_cursor })
}

fn newest(tx: &Tx, page: &Page<Key>) -> Result<Vec<Key>> {
    let below = page.after.as_ref().map_or(i64::MAX, |(_, id)| *id);
    let sql = "SELECT folded_name, id FROM players WHERE id < ?1 ORDER BY id DESC LIMIT ?2";
    Ok(tx.all(sql, &[&below, &page.rows()])?)
}

/// The one whose id or email address it is.
fn identified(tx: &Tx, admin: &Admin, typed: &str) -> Result<Option<PlayerId>> {
    // A name may have an `@` too.
    match mail::address(typed).ok().filter(|address| address.contains('.')) {
        Some(address) if admin.operator.looks_after_players() => email::owner(tx, &address),
        Some(_) => Err(Problem::forbidden("only support and admins can search by email address")),
        None => Ok(tx.first("SELECT id FROM players WHERE id = ?1", &[&text::player_id(typed).ok()])?),
    }
}

/// PostgreSQL may sort by a language's rules, so the names that begin alike need not be a range.
fn named(tx: &Tx, typed: &str, page: &Page<Key>) -> Result<Vec<Key>> {
    let start = text::fold_name(typed);
    let (name, id) = page.after.clone().unwrap_or((start.clone(), i64::MIN));
    let name = text::tidy("a cursor", Some(&name), usize::MAX)?.unwrap_or_default();
    let sql = "SELECT folded_name, id FROM players
        WHERE (folded_name, id) > (?2, ?3) AND substr(folded_name, 1, length(?1)) = ?1
        ORDER BY folded_name, id LIMIT ?4";
    Ok(tx.all(sql, &[&start, &name, &id, &page.rows()])?)
}

fn summarise(tx: &Tx, player: PlayerId) -> Result<FoundPlayer> {
    Ok(FoundPlayer {
        person: super::person(tx, player)?,
        created_at: super::created(tx, player)?.seconds(),
        banned: bans::is_banned(tx, player)?,
        muted: chat::mute_of(tx, player)?.is_some(),
        open_reports: reports::count_open(tx, Some(player))?,
    })
}

fn inspect(tx: &Tx, admin: &Admin, InspectPlayer { id }: &InspectPlayer) -> Result<PlayerFile> {
    let who = Entrant::find(tx, id, &admin.game)?;
    let (mut account, redacted) = (super::describe(tx, who.id, None)?, !admin.operator.looks_after_players());
    if redacted {
        (account.email, account.email_verified, account.devices, account.providers) = Default::default();
    }
    Ok(PlayerFile {
        account,
        redacted,
        profile: profile::own(tx, &who)?,
        presence: presence::of(tx, who.id)?.0,
        clan: clans::summary_of(tx, who.id)?,
        ban: bans::BAN.of(tx, who.id)?,
        mute: chat::mute_of(tx, who.id)?,
        sanctions: sanction::past(tx, who.id)?,
        open_reports: reports::count_open(tx, Some(who.id))?,
    })
}
