//! Which item is in which slot.

use std::collections::BTreeMap;

use matchlock_api::economy::{Holdings, SetLoadout};
use matchlock_api::services::{Economy, Slot};
use matchlock_core::Loadout;

use super::inventory::{self, Inventory};
use crate::context::Tx;
use crate::http::Entrant;
use crate::problem::{Problem, Result};
use crate::{studio, text};

/// By slot.
type Fitting = BTreeMap<String, String>;

/// Takes one copy of an item out of `spare`, if the item fits the slot and there is one.
fn fit(economy: &Economy, spare: &mut Inventory, slot: &Slot, id: &str) -> Result {
    let item = economy.item(id).filter(|item| item.kind == slot.kind);
    let item =
        item.ok_or_else(|| Problem::invalid(format!("`{}` does not fit {}", text::excerpt(id), slot.name)))?;
    let left = spare.get_mut(id).filter(|owned| owned.count > 0);
    left.ok_or_else(|| {
        Problem::conflict(format!("you have no {} to spare for {}", item.name, slot.name))
    })?
    .count -= 1;
    Ok(())
}

/// Content may have changed since it was set. A slot whose item no longer fits gets its default, if that is to spare.
pub fn of(tx: &Tx, who: &Entrant, inventory: &Inventory) -> Result<Fitting> {
    let sql = "SELECT slot, item FROM loadouts WHERE player = ?1 AND game = ?2";
    let chosen: Fitting = tx.all(sql, &[&who.id, &who.game.name])?.into_iter().collect();
    let (economy, mut spare, mut fitting) = (&who.game.services.economy, inventory.clone(), Fitting::new());
    let choices =
        economy.slots.iter().filter_map(|slot| Some((slot, &economy.successor(chosen.get(&slot.id)?)?.id)));
    let defaults = economy.slots.iter().filter_map(|slot| Some((slot, slot.default.as_ref()?)));
    for (slot, item) in choices.chain(defaults) {
        if !fitting.contains_key(&slot.id) && fit(economy, &mut spare, slot, item).is_ok() {
            fitting.insert(slot.id.clone(), item.clone());
        }
    }
    Ok(fitting)
}

pub fn for_match(tx: &Tx, who: &Entrant) -> Result<Loadout> {
    let inventory = inventory::of(tx, who)?;
    let fitting = of(tx, who, &inventory)?;
    let filled = who.game.services.economy.slots.iter().filter_map(|slot| fitting.get_key_value(&slot.id));
    // A rollback may have taken a level out of the content.
    let top = |id| who.game.services.economy.item(id).map_or(1, |item| item.upgrades.len() as u32 + 1);
    Ok(filled.fold(Loadout::new(), |loadout, (slot, item)| {
        loadout.with(slot, item, inventory[item].level.min(top(item)))
    }))
}

pub fn set(tx: &Tx, me: &Entrant, SetLoadout { loadout }: &SetLoadout) -> Result<Holdings> {
    let (economy, mut spare) = (&me.game.services.economy, inventory::of(tx, me)?);
    if let Some(slot) = loadout.keys().find(|id| economy.slots.iter().all(|slot| slot.id != **id)) {
        return Err(Problem::invalid(format!("there is no slot `{}`", text::excerpt(slot))));
    }
    // One that is refused as it stands may need several changes, and a hangar saves each.
    let is_being_mended =
        studio::check_loadout(tx, me, None, None).is_err_and(|it| it.status.is_client_error());
    tx.run("DELETE FROM loadouts WHERE player = ?1 AND game = ?2", &[&me.id, &me.game.name])?;
    for slot in &economy.slots {
        if let Some(item) = loadout.get(&slot.id) {
            fit(economy, &mut spare, slot, item)?;
            tx.run("INSERT INTO loadouts VALUES (?1, ?2, ?3, ?4)", &[&me.id, &me.game.name, &slot.id, item])?;
        } else if slot.default.as_ref().is_some_and(|default| spare.contains_key(default)) {
            return Err(Problem::invalid(format!("{} cannot be left empty", slot.name)));
        }
    }
    if !is_being_mended {
        studio::check_loadout(tx, me, None, None)?;
    }
    super::changed(tx, me)
}
