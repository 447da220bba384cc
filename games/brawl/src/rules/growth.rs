//! Levels, and the choice of skills that each one earns.

use matchlock::{Setup, Step};

use super::combat;
use crate::content::{Charm, Meal, RANKS};
use crate::{Brawl, Event, Fighter, OFFERED, Offer};

/// Gives a new fighter its charm's xp, and the level, body and choices that go with that.
pub fn begin(fighter: &mut Fighter, setup: &Setup<Brawl>) {
    fighter.xp = Charm::of(fighter.seat, setup).xp;
    set_level(fighter, setup.content().rules.level_at(fighter.xp), setup);
    (fighter.health, fighter.radius) = (fighter.full_health, fighter.grade(setup.content()).radius);
    fighter.offer.owed = fighter.level - 1;
    draw_offer(fighter, setup);
}

pub fn feed(fighter: &mut Fighter, meal: Meal, step: &mut Step<Brawl>) {
    let content = step.content();
    fighter.xp = fighter.xp.saturating_add(meal.xp);
    let (level, before) = (content.rules.level_at(fighter.xp), fighter.full_health);
    if level > fighter.level {
        fighter.offer.owed = fighter.offer.owed.saturating_add(level - fighter.level);
        set_level(fighter, level, step.setup());
        if fighter.offer.count == 0 {
            draw_offer(fighter, step.setup());
        }
        step.emit(Event::LevelUp { seat: fighter.seat, level });
    }
    combat::heal(fighter, meal.health.saturating_add(fighter.full_health.saturating_sub(before)), step);
}

fn set_level(fighter: &mut Fighter, level: u8, setup: &Setup<Brawl>) {
    fighter.level = level;
    let percent = 100 + u32::from(Charm::of(fighter.seat, setup).health);
    fighter.full_health = (u32::from(fighter.grade(setup.content()).health) * percent / 100) as u16;
}

pub fn choose(fighter: &mut Fighter, choice: Option<u8>, step: &mut Step<Brawl>) {
    let was_held = std::mem::replace(&mut fighter.offer.held, choice.is_some());
    let chosen = choice.filter(|_| !was_held).and_then(|choice| fighter.offer.cards().nth(choice.into()));
    let Some(skill) = chosen else { return };
    if let Some(learnt) = learn(fighter, skill) {
        step.emit_by(fighter.seat, learnt);
        fighter.offer.owed = fighter.offer.owed.saturating_sub(1);
    }
    draw_offer(fighter, step.setup());
}

/// Learns a gift's skill, or else takes its worth in xp.
pub fn receive(fighter: &mut Fighter, skill: u8, step: &mut Step<Brawl>) {
    let Some(learnt) = learn(fighter, skill) else {
        return feed(fighter, Meal { xp: step.content().rules.gifts.xp, health: 0 }, step);
    };
    step.emit(learnt);
    // The cards stay under the player's thumb unless one can no longer be taken.
    if !fighter.offer.cards().all(|skill| can_learn(fighter, skill)) {
        draw_offer(fighter, step.setup());
    }
}

pub fn can_learn(fighter: &Fighter, skill: u8) -> bool {
    slot_for(fighter, skill).is_some()
}

/// Slots fill from the first, so one that has the skill comes before any that is empty.
fn slot_for(fighter: &Fighter, skill: u8) -> Option<usize> {
    let index = fighter.skills.iter().position(|slot| slot.rank == 0 || slot.skill == skill)?;
    (usize::from(fighter.skills[index].rank) < RANKS).then_some(index)
}

fn learn(fighter: &mut Fighter, skill: u8) -> Option<Event> {
    let slot = &mut fighter.skills[slot_for(fighter, skill)?];
    (slot.skill, slot.rank) = (skill, slot.rank + 1);
    Some(Event::Learn { seat: fighter.seat, skill, rank: slot.rank })
}

/// The draw does not depend on the tick, so a prediction that is a tick out shows the right cards.
fn draw_offer(fighter: &mut Fighter, setup: &Setup<Brawl>) {
    let mut offer = Offer { skills: [0; OFFERED], count: 0, ..fighter.offer };
    let ranks: u32 = fighter.skills.iter().map(|slot| u32::from(slot.rank)).sum();
    let mut random = setup.random(u32::from(fighter.seat.0) << 8 | ranks, "offer");
    let all = 0..setup.content().skills.list.len() as u8;
    while offer.owed > 0 && usize::from(offer.count) < OFFERED {
        let drawn = &offer.skills[..offer.count.into()];
        let mut left = all.clone().filter(|&skill| can_learn(fighter, skill) && !drawn.contains(&skill));
        let Some(skill) = left.nth(random.below(left.clone().count() as u32) as usize) else { break };
        offer.skills[usize::from(offer.count)] = skill;
        offer.count += 1;
    }
    fighter.offer = if offer.count == 0 { Offer { owed: 0, ..offer } } else { offer };
}
