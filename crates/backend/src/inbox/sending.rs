//! The operator's side of the inbox.

use std::collections::{BTreeMap, HashSet};

use matchlock_api::Done;
use matchlock_api::inbox::{ListSentLetters, SendLetter, SentLetter, SentLetters, Text, WithdrawLetter};
use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;

use super::{Contents, Envelope, LIFETIME, language};
use crate::catalog::Listing;
use crate::clock::{DAY, Time};
use crate::context::Tx;
use crate::http::{Admin, Resendable, Routes};
use crate::paging::Page;
use crate::problem::{Problem, Result};
use crate::{accounts, leagues, rewards, text};

const MOST_LANGUAGES: usize = 64;
const LONGEST_TITLE: usize = 120;
const LONGEST_BODY: usize = 5_000;
const MOST_LINES: usize = 200;

/// Letters to many players that have not expired. Every inbox looks at each.
const MOST_NEWS: u32 = 1_000;

/// It catches an instant that is given in milliseconds.
const YEARS_AHEAD: u32 = 100;

pub fn routes(routes: &mut Routes) {
    routes.add(send);
    routes.add(list);
    routes.add(withdraw);
}

/// A letter to one player can hold a grant or private words, and both are support's.
fn check_personal(admin: &Admin, is_personal: bool) -> Result {
    if !is_personal || admin.operator.looks_after_players() {
        return Ok(());
    }
    let role = admin.operator.role.as_str();
    let detail =
        format!("the role {role} may not handle letters to one player: it takes the role support or admin");
    Err(Problem::forbidden(detail).code("role_required"))
}

fn send(
    tx: &Tx,
    Resendable { who: admin, key }: &Resendable<Admin>,
    call: &SendLetter,
) -> Result<SentLetter> {
    check_personal(admin, call.player_id.is_some())?;
    if let Some(key) = key
        && let Some((id, request)) =
            tx.first("SELECT id, request FROM letters WHERE key = ?1", &[&key.text()])?
    {
        return key.check_repeats(request).and_then(|()| describe(tx, id));
    }
    let (envelope, contents) = (envelope(tx, &admin.game, call)?, contents(&admin.game, call)?);
    let sql = "SELECT count(*) FROM letters WHERE player IS NULL AND coalesce(ends, 0) > ?1";
    if envelope.player.is_none() && tx.one::<u32>(sql, &[&tx.now])? >= MOST_NEWS {
        return Err(Problem::conflict(format!(
            "there can be {MOST_NEWS} letters to many players: withdraw one"
        )));
    }
    describe(tx, super::post(tx, &envelope, &contents, key.as_ref())?)
}

fn envelope(tx: &Tx, game: &Listing, call: &SendLetter) -> Result<Envelope> {
    let instant = |field: &str, seconds: Option<i64>| match seconds {
        Some(seconds) if !(0..(tx.now + DAY * 365 * YEARS_AHEAD).seconds()).contains(&seconds) => {
            Err(Problem::invalid(format!("give `{field}` in seconds since 1970, within {YEARS_AHEAD} years")))
        }
        _ => Ok(seconds.map(|seconds| Time(seconds * 1000))),
    };
    let starts = instant("starts_at", call.starts_at)?.map_or(tx.now, |starts| starts.max(tx.now));
    let ends = instant("expires_at", call.expires_at)?.unwrap_or(starts + LIFETIME);
    if ends <= starts {
        return Err(Problem::invalid("`expires_at` must be after now, and after `starts_at`"));
    }
    let id = |field: &str, typed: &Option<String>| {
        let id = typed.as_ref().map(|id| id.trim().to_ascii_lowercase());
        let refusal = || Problem::invalid(format!("`{field}` {}", text::ID_RULE));
        id.as_deref().is_none_or(text::is_id).then_some(id).ok_or_else(refusal)
    };
    let is_for_game = call.game_only || call.tier.is_some() || !call.rewards.is_empty();
    Ok(Envelope {
        player: call.player_id.as_ref().map(|id| accounts::find(tx, id)).transpose()?,
        game: is_for_game.then(|| game.name.to_owned()),
        tier: call.tier.as_ref().map(|id| leagues::find_tier(game, id)).transpose()?,
        platform: id("platform", &call.platform)?,
        series: id("series", &call.series)?,
        is_for_existing: call.existing_only,
        starts,
        ends: Some(ends),
    })
}

fn contents(game: &Listing, call: &SendLetter) -> Result<Contents> {
    if !(1..=MOST_LANGUAGES).contains(&call.texts.len()) {
        return Err(Problem::invalid(format!("give `texts` in 1 to {MOST_LANGUAGES} languages")));
    }
    let (mut texts, mut seen) = (BTreeMap::new(), HashSet::new());
    for (tag, Text { title, body }) in &call.texts {
        language::check(tag)?;
        if !seen.insert(language::plain(tag)) {
            return Err(Problem::invalid(format!("`texts` has the language `{tag}` twice")));
        }
        let title = text::required(&format!("the title in `{tag}`"), title, LONGEST_TITLE)?;
        let body = text::prose(&format!("the body in `{tag}`"), body, LONGEST_BODY, MOST_LINES)?;
        texts.insert(tag.trim().to_owned(), Text { title, body: body.unwrap_or_default() });
    }
    let only = texts.keys().next().filter(|_| texts.len() == 1 && call.default_language.is_none());
    let default_language =
        only.or(language::nearest(&texts, call.default_language.as_deref().unwrap_or("en")));
    let default_language = default_language
        .cloned()
        .ok_or_else(|| Problem::invalid("give a `default_language` that `texts` has"))?;
    let rewards = rewards::known(game, call.rewards.iter().map(|(id, &amount)| (id.as_str(), amount)))?;
    Ok(Contents { texts, default_language, notice: None, rewards })
}

fn describe(tx: &Tx, id: i64) -> Result<SentLetter> {
    let sql = "SELECT player, game, tier, platform, series, is_for_existing, starts, ends, contents
        FROM letters WHERE id = ?1";
    let (player, game, tier, platform, series, existing_only, starts, ends, Json(contents)) =
        tx.one(sql, &[&id])?;
    let Contents { texts, default_language, rewards, .. } = contents;
    Ok(SentLetter {
        id: id.to_string(),
        player_id: Option::map(player, |player: PlayerId| player.to_string()),
        game,
        tier,
        platform,
        series,
        existing_only,
        texts,
        default_language,
        rewards,
        starts_at: Time::seconds(starts),
        expires_at: Option::map(ends, Time::seconds),
    })
}

fn list(tx: &Tx, admin: &Admin, call: &ListSentLetters) -> Result<SentLetters> {
    check_personal(admin, call.player_id.is_some())?;
    let page = Page::new(call.limit, &call.cursor)?;
    let player = call.player_id.as_ref().map(|id| accounts::find(tx, id)).transpose()?;
    let whose = if player.is_some() { "player = ?1" } else { "player IS NULL AND ?1 IS NULL" };
    let sql = format!(
        "SELECT starts, id FROM letters WHERE {whose} AND (starts, id) < (?2, ?3) ORDER BY starts DESC, id DESC LIMIT ?4"
    );
    let (starts, id): (i64, i64) = page.after.unwrap_or((i64::MAX, 0));
    let mut rows: Vec<(i64, i64)> = tx.all(&sql, &[&player, &starts, &id, &page.rows()])?;
    let next_cursor = page.cut(&mut rows, |&row| row);
    Ok(SentLetters {
        letters: rows.into_iter().map(|(_, id)| describe(tx, id)).collect::<Result<_>>()?,
        next_cursor,
    })
}

fn withdraw(tx: &Tx, admin: &Admin, WithdrawLetter { id }: &WithdrawLetter) -> Result<Done> {
    let sql = "UPDATE letters SET ends = CASE WHEN ends < ?2 THEN ends ELSE ?2 END, is_announced = TRUE
        WHERE id = ?1 RETURNING player";
    let player = tx.first(sql, &[&super::letter_id(id)?, &tx.now])?.ok_or_else(super::missing)?;
    check_personal(admin, Option::is_some(&player))?;
    super::announce(tx, player).map(|()| Done {})
}
