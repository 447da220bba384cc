//! Counts a client's report under its cause and release, in bounded room.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::Done;
use matchlock_api::errors::{
    ErrorKind, ErrorState, LONGEST_MESSAGE, LONGEST_STACK, LONGEST_WAIT, ReportError,
};
use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;

use super::cause::Cause;
use super::scene::Scene;
use super::scrub::scrub;
use crate::catalog::Listing;
use crate::context::{Context, Tx};
use crate::http::{Ask, Viewer};
use crate::problem::{Problem, Result};
use crate::text;

const LONGEST_ID: usize = 64;
const MAX_COUNT: u32 = 10_000;

/// Of a game, of a group, and the last two of a group in one release.
const MAX_GROUPS: u32 = 1_000;
const MAX_RELEASES: u32 = 10;
const MAX_SAMPLES: u32 = 5;
const MAX_PLAYERS: u32 = 10_000;

struct Report {
    id: String,
    kind: ErrorKind,
    count: u32,
    message: String,
    stack: String,
    cause: Cause,
    scene: Scene,
}

/// A bad release makes every client report at once. The limits turn them away before they reach the database.
pub async fn report(ask: Arc<Ask>, call: ReportError) -> Result<Done> {
    let (context, now) = (ask.context.clone(), ask.context.settings.clock.now());
    if let Some(subscriber) = ask.subscriber {
        context.limits.errors_of_address.admit(subscriber, now)?;
        context.limits.errors.admit((), now)?;
    }
    let report = Report::read(&context, &ask.game, &call)?;
    let work = move |tx: &Tx| {
        let player = if let Viewer::Player(id) = ask.who::<Viewer>(tx)? { Some(id) } else { None };
        let sql = "INSERT INTO error_receipts VALUES (?1, ?2) ON CONFLICT DO NOTHING";
        if tx.run(sql, &[&report.id, &tx.now])? == 1 {
            report.file(tx, &ask.game, player)?;
        }
        Ok(Done {})
    };
    context.write(work).await
}

impl Report {
    fn read(context: &Context, game: &Listing, call: &ReportError) -> Result<Self> {
        let (id, count) = (text::required("an `id`", &call.id, LONGEST_ID)?, call.count.unwrap_or(1));
        if !(1..=MAX_COUNT).contains(&count) {
            return Err(Problem::invalid(format!("give a `count` from 1 to {MAX_COUNT}")));
        }
        let message = scrub(&call.message, LONGEST_MESSAGE);
        if message.is_empty() {
            return Err(Problem::invalid("a `message` may not be blank"));
        }
        let stack = scrub(call.stack.as_deref().unwrap_or_default(), LONGEST_STACK);
        if call.seconds_ago > Some(LONGEST_WAIT) {
            return Err(Problem::invalid(format!(
                "the report is too old: `seconds_ago` is at most {LONGEST_WAIT}"
            )));
        }
        let age = Duration::from_secs(call.seconds_ago.unwrap_or(0).into());
        let scene =
            Scene::read(&context.catalog, game, &call.circumstances, context.settings.clock.now() - age)?;
        let cause = Cause::of(call.kind, &message, &stack);
        Ok(Self { id, kind: call.kind, count, message, stack, cause, scene })
    }

    fn file(&self, tx: &Tx, game: &Listing, player: Option<PlayerId>) -> Result {
        let (group, key) = (self.group(tx, game)?, &self.scene.release.key);
        let (is_excused, players) = self.release(tx, group)?;
        let (mut is_new_here, mut is_new) = (false, false);
        if let Some(player) = player.filter(|_| players < MAX_PLAYERS) {
            is_new = !tx
                .exists("SELECT 1 FROM error_players WHERE player = ?1 AND cause = ?2", &[&player, &group])?;
            let sql = "INSERT INTO error_players VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
            is_new_here = tx.run(sql, &[&player, &group, key])? == 1;
        }
        let counting = "SET total = total + ?1, players = players + ?2, latest = ?3";
        tx.run(
            &format!("UPDATE error_groups {counting} WHERE id = ?4"),
            &[&self.count, &u32::from(is_new), &tx.now, &group],
        )?;
        tx.run(
            &format!("UPDATE error_releases {counting} WHERE cause = ?4 AND release = ?5"),
            &[&self.count, &u32::from(is_new_here), &tx.now, &group, key],
        )?;
        if !is_excused && self.scene.is_current(&tx.context.catalog, game) {
            tx.run(
                "UPDATE error_groups SET state = ?3 WHERE id = ?1 AND state = ?2",
                &[&group, &Json(ErrorState::Resolved), &Json(ErrorState::Returned)],
            )?;
        }
        self.keep_sample(tx, group, player)
    }

    /// A new one takes the place of that with the fewest players, so made-up causes push out each other.
    fn group(&self, tx: &Tx, game: &Listing) -> Result<i64> {
        let Cause { fingerprint, title, place } = &self.cause;
        let sql = "SELECT id FROM error_groups WHERE game = ?1 AND fingerprint = ?2";
        if let Some(id) = tx.first(sql, &[&game.rules, fingerprint])? {
            return Ok(id);
        }
        let sql = "DELETE FROM error_groups WHERE id IN (
            SELECT id FROM error_groups WHERE game = ?1 ORDER BY players DESC, latest DESC, id DESC LIMIT 1 OFFSET ?2
        )";
        tx.run(sql, &[&game.rules, &(MAX_GROUPS - 1)])?;
        let id = tx.next_id("error_groups")?;
        tx.run(
            "INSERT INTO error_groups VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 0, 0, ?8, ?8)",
            &[
                &id,
                &game.rules,
                fingerprint,
                &Json(self.kind),
                title,
                place,
                &Json(ErrorState::Open),
                &tx.now,
            ],
        )?;
        Ok(id)
    }

    /// Whether it is excused, and how many players it has.
    fn release(&self, tx: &Tx, group: i64) -> Result<(bool, u32)> {
        let release = &self.scene.release;
        let sql = "SELECT is_excused, players FROM error_releases WHERE cause = ?1 AND release = ?2";
        if let Some(known) = tx.first(sql, &[&group, &release.key])? {
            return Ok(known);
        }
        let sql = "DELETE FROM error_releases WHERE cause = ?1 AND release IN (
            SELECT release FROM error_releases WHERE cause = ?1 ORDER BY players > 0 DESC, latest DESC LIMIT 1 OFFSET ?2
        )";
        tx.run(sql, &[&group, &(MAX_RELEASES - 1)])?;
        tx.run(
            "INSERT INTO error_releases VALUES (?1, ?2, ?3, FALSE, 0, 0, ?4, ?4)",
            &[&group, &release.key, &Json(release), &tx.now],
        )?;
        Ok((false, 0))
    }

    /// The newest is always kept, and of the others first those that have a replay.
    fn keep_sample(&self, tx: &Tx, group: i64, player: Option<PlayerId>) -> Result {
        let Self { scene, message, stack, .. } = self;
        let sql = "DELETE FROM error_samples WHERE id IN (
            SELECT id FROM error_samples WHERE cause = ?1 AND release = ?2
            ORDER BY has_replay DESC, id DESC LIMIT 1 OFFSET ?3
        )";
        tx.run(sql, &[&group, &scene.release.key, &(MAX_SAMPLES - 1)])?;
        let (id, has_replay) = (tx.next_id("error_samples")?, scene.match_id.is_some());
        tx.run(
            "INSERT INTO error_samples VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            &[&id, &group, &scene.release.key, &player, &has_replay, &Json(scene), message, stack],
        )?;
        Ok(())
    }
}
