//! Hands goods to the services that keep them.

use matchlock_api::services::{EXPERIENCE, Goods};

use crate::catalog::Listing;
use crate::context::Tx;
use crate::economy::{self, Cause};
use crate::http::Entrant;
use crate::problem::{Problem, Result};
use crate::{profile, text};

/// Gives as much as there is room for, and returns that, with the gifts of any level that it reached.
pub fn grant(tx: &Tx, who: &Entrant, goods: &Goods, cause: &Cause) -> Result<Goods> {
    let (content, mut given) = (&who.game.services.economy, Goods::new());
    for (id, &amount) in goods.iter().filter(|&(_, &amount)| amount != 0) {
        let more = match content.successor(id) {
            Some(item) => [(item.id.clone(), economy::add_items(tx, who, item, amount)?)].into(),
            None if id == EXPERIENCE => profile::add_experience(tx, who, amount)?,
            None if content.currency(id).is_some() => {
                [(id.clone(), economy::adjust(tx, who, id, amount, cause)?)].into()
            }
            // The content has dropped it since the match began.
            None => continue,
        };
        add(&mut given, &more, 1);
    }
    Ok(given)
}

/// Takes as much as the player still has, and returns that. No level is lost.
pub fn take_back(tx: &Tx, who: &Entrant, goods: &Goods, cause: &Cause) -> Result<Goods> {
    let (content, mut taken) = (&who.game.services.economy, Goods::new());
    for (id, &amount) in goods.iter().filter(|&(_, &amount)| amount > 0) {
        let amount = match content.successor(id) {
            Some(item) => economy::remove_items(tx, who, item, amount)?,
            None if id == EXPERIENCE => -profile::add_experience(tx, who, -amount)?[EXPERIENCE],
            None => -economy::adjust(tx, who, id, -amount, cause)?,
        };
        add(&mut taken, &[(id.clone(), amount)].into(), 1);
    }
    Ok(taken)
}

/// Adds `more` so many times.
pub fn add(sum: &mut Goods, more: &Goods, times: i64) {
    for (id, amount) in more {
        let total = sum.entry(id.clone()).or_default();
        *total = total.saturating_add(amount.saturating_mul(times));
    }
    sum.retain(|_, total| *total != 0);
}

/// The sum of amounts that come from outside the content, once each has passed [`check`].
pub fn known(game: &Listing, amounts: impl IntoIterator<Item = (impl Into<String>, i64)>) -> Result<Goods> {
    let mut goods = Goods::new();
    for (id, amount) in amounts {
        let id = id.into();
        check(game, &id, amount)?;
        add(&mut goods, &[(id, amount)].into(), 1);
    }
    Ok(goods)
}

/// An amount below zero would turn a price that a client has named into a gift.
pub fn check(game: &Listing, id: &str, amount: i64) -> Result {
    let (economy, name) = (&game.services.economy, text::excerpt(id));
    if id != EXPERIENCE && economy.currency(id).is_none() && economy.item(id).is_none() {
        return Err(Problem::invalid(format!("`{name}` is no currency or item of {}", game.name)));
    }
    if amount < 0 {
        return Err(Problem::invalid(format!(
            "the amount of `{name}` is {amount}, and may not be below zero"
        )));
    }
    Ok(())
}
