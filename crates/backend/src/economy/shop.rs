//! Purchases and upgrades. A refusal at any step undoes those before it.

use matchlock_api::economy::{Buy, Holdings, Owned, Upgrade};
use matchlock_api::services::Goods;

use super::{Cause, adjust, inventory, wallet};
use crate::context::Tx;
use crate::http::Entrant;
use crate::problem::{Problem, Result};
use crate::{analytics, profile, rewards, text};

pub fn buy(tx: &Tx, me: &Entrant, call: &Buy) -> Result<Holdings> {
    let economy = &me.game.services.economy;
    let offer = text::choose("offer", Some(&call.offer), &economy.offers, |offer| &offer.id)?;
    if profile::level(tx, me)? < offer.level {
        return Err(Problem::conflict(format!("{} needs level {}", offer.name, offer.level)));
    }
    let cause = Cause::new("purchase", &offer.id);
    pay(tx, me, &offer.price, &call.price, &cause)?;
    analytics::note_purchase(tx, me, "offer", &offer.id, &offer.price)?;
    let given = rewards::grant(tx, me, &offer.gives, &cause)?;
    if let Some((id, _)) =
        offer.gives.iter().find(|&(id, &amount)| given.get(id).copied().unwrap_or(0) < amount)
    {
        return Err(Problem::conflict(match economy.item(id) {
            Some(item) => format!("a player can have at most {} of {}", item.limit, item.name),
            None => format!("there is no room for more `{id}`"),
        }));
    }
    super::changed(tx, me)
}

pub fn upgrade(tx: &Tx, me: &Entrant, call: &Upgrade) -> Result<Holdings> {
    let item = text::choose("item", Some(&call.item), &me.game.services.economy.items, |item| &item.id)?;
    let owned = inventory::owned(tx, me, item)?;
    let owned = owned.ok_or_else(|| Problem::conflict(format!("you have no {} to upgrade", item.name)))?;
    let price = item.upgrades.get(owned.level as usize - 1);
    let price = price.ok_or_else(|| Problem::conflict(format!("{} is at its highest level", item.name)))?;
    let level = owned.level + 1;
    if call.level != level {
        return Err(Problem::conflict(format!(
            "{} is at level {}, so its next is {level}",
            item.name, owned.level
        )));
    }
    pay(tx, me, price, &call.price, &Cause::new("upgrade", &item.id))?;
    analytics::note_purchase(tx, me, "upgrade", &item.id, price)?;
    inventory::put(tx, me, item, Owned { level, ..owned })?;
    super::changed(tx, me)
}

fn pay(tx: &Tx, me: &Entrant, price: &Goods, seen: &Goods, cause: &Cause) -> Result {
    let name = |id: &str| me.game.services.economy.currency(id).map_or("", |currency| &currency.name);
    let parts = |goods| Goods::iter(goods).filter(|&(_, &amount)| amount != 0);
    if !parts(price).eq(parts(seen)) {
        let now: Vec<_> = parts(price).map(|(id, amount)| format!("{amount} {}", name(id))).collect();
        let now = if now.is_empty() { "nothing".to_owned() } else { now.join(" and ") };
        return Err(
            Problem::conflict(format!("the price is {now}, and not what you saw")).code("price_changed")
        );
    }
    charge(tx, me, price, cause)
}

/// Takes currencies and items: all of them, or else nothing.
pub fn charge(tx: &Tx, who: &Entrant, goods: &Goods, cause: &Cause) -> Result {
    let economy = &who.game.services.economy;
    for (id, &amount) in goods {
        let (name, held) = match (economy.currency(id), economy.item(id)) {
            (Some(currency), _) => (&currency.name, wallet::balance(tx, who, id)?),
            (_, Some(item)) => (&item.name, inventory::owned(tx, who, item)?.map_or(0, |owned| owned.count)),
            _ => return Err(Problem::invalid(format!("`{id}` cannot be taken from a player"))),
        };
        if held < amount {
            let detail = format!("you need {} more {name}", amount - held);
            return Err(Problem::conflict(detail).code("insufficient_funds"));
        }
    }
    goods.iter().try_for_each(|(id, &amount)| match economy.item(id) {
        Some(item) => inventory::take(tx, who, item, amount),
        None => adjust(tx, who, id, -amount, cause).map(drop),
    })
}
