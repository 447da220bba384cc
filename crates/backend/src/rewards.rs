//! Hands goods to the services that keep them.

use matchlock_api::services::{EXPERIENCE, Goods};

use crate::context::Tx;
use crate::economy::{self, Cause};
use crate::http::Entrant;
use crate::problem::Result;
use crate::profile;

/// Gives as much as there is room for, and returns that, with the gifts of any level that it reached.
pub fn grant(tx: &Tx, who: &Entrant, goods: &Goods, cause: &Cause) -> Result<Goods> {
    let (content, mut given) = (&who.game.services.economy, Goods::new());
    for (id, &amount) in goods.iter().filter(|&(_, &amount)| amount != 0) {
        let more = match content.item(id) {
            Some(item) => [(id.clone(), economy::add_items(tx, who, item, amount)?)].into(),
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

/// Adds `more` so many times.
pub fn add(sum: &mut Goods, more: &Goods, times: i64) {
    for (id, amount) in more {
        let total = sum.entry(id.clone()).or_default();
        *total = total.saturating_add(amount.saturating_mul(times));
    }
    sum.retain(|_, total| *total != 0);
}
