//! Writing a message.

use std::time::Duration;

use axum::http::StatusCode;
use matchlock_api::chat::{Message, SendMessage};
use matchlock_protocol::admission::PlayerId;

use super::access::{Access, not_a_member};
use super::{Name, blocks, delivery, filter, history, members, moderation};
use crate::clock::Time;
use crate::context::Tx;
use crate::economy::IdempotencyKey;
use crate::http::{Entrant, Limited, Resendable};
use crate::problem::{Problem, Result};
use crate::text;

const LONGEST: usize = 1_000;
const MOST_LINES: usize = 20;

/// So many messages in all channels together, in any stretch of this length.
const BURST: u32 = 30;
const WINDOW: Duration = Duration::from_secs(30);

pub fn send(
    tx: &Tx,
    Resendable { who: me, key }: &Resendable<Entrant>,
    call: &SendMessage,
) -> Result<Message> {
    if let Some(earlier) = key.as_ref().map(|key| sent_with(tx, me.id, key)).transpose()?.flatten() {
        return Ok(earlier);
    }
    let access = Access::of(tx, me.id, &call.channel)?;
    let (channel, (written, phrase)) = (&access.channel, wording(me, call)?);
    moderation::check_not_muted(tx, me.id)?;
    check_rate(tx, me.id)?;
    channel.partner(me.id).map_or(Ok(()), |other| blocks::check_none(tx, me.id, other))?;
    match access.member {
        None => access.founders(tx)?.into_iter().try_for_each(|player| members::join(tx, channel, player))?,
        Some(member) if member.last.is_some() => return Err(not_a_member()),
        Some(_) => {}
    }

    let text = if phrase.is_some() { written.clone() } else { filter::mask(tx, written.clone()) };
    let unfiltered = Some(written).filter(|written| *written != text);
    let number: i64 = tx.one(
        "INSERT INTO channels VALUES (?1, 1, ?2)
         ON CONFLICT (name) DO UPDATE SET newest = channels.newest + 1, updated = ?2 RETURNING newest",
        &[channel, &tx.now],
    )?;
    let (key, request) = key.as_ref().map(IdempotencyKey::parts).unzip();
    tx.run(
        "INSERT INTO messages VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        &[channel, &number, &me.id, &tx.now, &text, &phrase, &key, &request, &unfiltered],
    )?;
    delivery::announce(tx, channel, number)?;
    Ok(history::one(tx, channel, number)?.message)
}

fn sent_with(tx: &Tx, player: PlayerId, key: &IdempotencyKey) -> Result<Option<Message>> {
    let sql = "SELECT channel, number, request FROM messages WHERE player = ?1 AND key = ?2";
    let Some((channel, number, request)) = tx.first::<(Name, _, _)>(sql, &[&player, &key.text()])? else {
        return Ok(None);
    };
    key.check_repeats(request)?;
    Ok(Some(history::one(tx, &channel, number)?.message))
}

/// The text, and the id of its phrase.
fn wording(me: &Entrant, call: &SendMessage) -> Result<(String, Option<String>)> {
    match (&call.text, &call.phrase) {
        (Some(text), None) => {
            let text = text::prose("a message", text, LONGEST, MOST_LINES)?;
            Ok((text.ok_or_else(|| Problem::invalid("a message may not be blank"))?, None))
        }
        (None, Some(id)) => {
            let phrase = text::choose("phrase", Some(id), &me.game.services.social.phrases, |it| &it.id)?;
            Ok((phrase.name.clone(), Some(phrase.id.clone())))
        }
        _ => Err(Problem::invalid("give either a `text` or a `phrase`")),
    }
}

/// It counts stored messages, so a transaction that is run again or refused costs nothing.
fn check_rate(tx: &Tx, player: PlayerId) -> Result {
    let sql =
        "SELECT sent FROM messages WHERE player = ?1 AND sent > ?2 ORDER BY sent DESC LIMIT 1 OFFSET ?3";
    let oldest: Option<Time> = tx.first(sql, &[&player, &(tx.now - WINDOW), &(BURST - 1)])?;
    let Some(oldest) = oldest.filter(|_| tx.settings().limited != Limited::Nobody) else { return Ok(()) };
    let wait = (oldest + WINDOW).since(tx.now);
    let detail = format!("you are writing too fast: try again in {}", text::span(wait));
    Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(wait))
}
