//! Totals over a player's matches, and the achievements and leaderboards that follow from them.

use std::collections::BTreeMap;

use matchlock_api::MAX_AMOUNT;
use matchlock_api::profile::MatchRecord;

use crate::clock::Time;
use crate::context::Tx;
use crate::economy::Cause;
use crate::http::Entrant;
use crate::problem::Result;
use crate::{leagues, rewards};

/// A number for each statistic.
pub type Tally = BTreeMap<String, i64>;

/// Content may name a statistic in any letter case.
pub fn tallied(tally: &Tally, name: &str) -> Option<i64> {
    tally.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, &value)| value)
}

pub fn totals(tx: &Tx, who: &Entrant) -> Result<Tally> {
    let sql = "SELECT name, total FROM statistics WHERE player = ?1 AND game = ?2";
    Ok(tx.all(sql, &[&who.id, &who.game.name])?.into_iter().collect())
}

pub fn achievements(tx: &Tx, who: &Entrant) -> Result<BTreeMap<String, i64>> {
    let sql = "SELECT id, earned FROM achievements WHERE player = ?1 AND game = ?2";
    let rows: Vec<(_, Time)> = tx.all(sql, &[&who.id, &who.game.name])?;
    Ok(rows.into_iter().map(|(id, earned)| (id, earned.seconds())).collect())
}

/// The leaderboards follow. Returns the new totals.
pub fn add_to_totals(tx: &Tx, who: &Entrant, tally: &Tally) -> Result<Tally> {
    let (content, mut totals) = (&who.game.services.progress, totals(tx, who)?);
    for (name, &value) in tally {
        let total = totals.entry(name.clone()).or_default();
        *total = total.saturating_add(value).clamp(-MAX_AMOUNT, MAX_AMOUNT);
        tx.run(
            "INSERT INTO statistics VALUES (?1, ?2, ?3, ?4) ON CONFLICT (player, game, name) DO UPDATE SET total = ?4",
            &[&who.id, &who.game.name, name, total],
        )?;
        for board in content.boards.iter().filter(|board| board.statistic.eq_ignore_ascii_case(name)) {
            leagues::Board::named(&who.game, &board.id).set(tx, who.id, *total)?;
        }
    }
    Ok(totals)
}

/// Adds one match's numbers, and notes in its record what they have earned.
pub fn count_match(tx: &Tx, who: &Entrant, tally: &Tally, record: &mut MatchRecord) -> Result {
    let (content, totals) = (&who.game.services.progress, add_to_totals(tx, who, tally)?);
    let earned = achievements(tx, who)?;
    for achievement in content.achievements.iter().filter(|it| !earned.contains_key(&it.id)) {
        let reached = tallied(if achievement.in_one_match { tally } else { &totals }, &achievement.statistic);
        if reached.is_some_and(|reached| reached >= achievement.goal) {
            let id = &achievement.id;
            tx.run(
                "INSERT INTO achievements VALUES (?1, ?2, ?3, ?4)",
                &[&who.id, &who.game.name, id, &tx.now],
            )?;
            let gifts = rewards::grant(tx, who, &achievement.gives, &Cause::new("achievement", id))?;
            rewards::add(&mut record.rewards, &gifts, 1);
            record.achievements.push(id.clone());
        }
    }
    Ok(())
}
