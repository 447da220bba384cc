//! `economy.toml`.

use matchlock_api::services::{EXPERIENCE, Slot};

use super::{Allowed, Check, numbered};

impl Check<'_> {
    pub(super) fn economy(&mut self, can_equip: &dyn Fn(&str, &str) -> bool) {
        let economy = self.economy;
        self.goods("economy.starter", &economy.starter, Allowed::AndItems);
        for (path, currency) in
            self.entries("economy.currencies", &economy.currencies, 32, |it| (&it.id, &it.name))
        {
            if currency.id == EXPERIENCE {
                self.problems
                    .add(format_args!("{path}.id"), "is kept for a player's experience: choose another");
            }
        }
        for (path, item) in self.entries("economy.items", &economy.items, 5_000, |it| (&it.id, &it.name)) {
            if item.id == EXPERIENCE || economy.currency(&item.id).is_some() {
                self.problems
                    .add(format_args!("{path}.id"), "is that of a currency or of experience: choose another");
            }
            self.problems.require_within(format_args!("{path}.limit"), item.limit, 1..=1_000_000);
            for (path, price) in numbered(&format!("{path}.upgrades"), &item.upgrades) {
                self.goods(&path, price, Allowed::Currencies);
            }
        }
        for (path, offer) in self.entries("economy.offers", &economy.offers, 5_000, |it| (&it.id, &it.name)) {
            self.goods(&format!("{path}.price"), &offer.price, Allowed::Currencies);
            self.goods(&format!("{path}.gives"), &offer.gives, Allowed::AndExperience);
            if offer.gives.values().all(|&amount| amount == 0) {
                self.problems
                    .add(format_args!("{path}.gives"), "is empty, so a player would pay for nothing");
            }
        }
        for (path, slot) in self.entries("economy.slots", &economy.slots, 32, |it| (&it.id, &it.name)) {
            self.slot(&path, slot, can_equip);
        }
        let items: Vec<_> = economy.items.iter().map(|item| item.id.as_str()).collect();
        for (old, new) in &economy.replaced {
            let path = format!("economy.replaced.{old}");
            if economy.item(old).is_some() || economy.currency(old).is_some() {
                self.problems.add(&path, "is still in the economy, and so needs no replacement");
            }
            self.one_of(path, new, &items);
        }
    }

    fn slot(&mut self, path: &str, slot: &Slot, can_equip: &dyn Fn(&str, &str) -> bool) {
        let economy = self.economy;
        let mut kinds: Vec<_> = economy.items.iter().map(|item| item.kind.as_str()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        self.one_of(format!("{path}.kind"), &slot.kind, &kinds);
        let fitting: Vec<_> =
            economy.items.iter().filter(|it| it.kind == slot.kind).map(|it| &*it.id).collect();
        for item in fitting.iter().filter(|item| !can_equip(&slot.id, item)) {
            let cause = format!("takes `{item}`, but the game's rules have no such item for `{}`", slot.id);
            self.problems.add(path, cause);
        }
        if let Some(within) = &slot.within {
            let outer: Vec<_> =
                economy.slots.iter().filter(|it| it.within.is_none()).map(|it| &*it.id).collect();
            self.one_of(format!("{path}.within"), within, &outer);
        }
        let Some(default) = &slot.default else { return };
        self.one_of(format!("{path}.default"), default, &fitting);
        let needed = economy.slots.iter().filter(|it| it.default == slot.default).count() as i64;
        if fitting.contains(&default.as_str()) && economy.starter.get(default).is_none_or(|&has| has < needed)
        {
            self.problems
                .add(format_args!("{path}.default"), format_args!("needs {needed} `{default}` in `starter`"));
        }
    }
}
