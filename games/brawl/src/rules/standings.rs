//! Who has fallen, in which place, and who wins.

use std::cmp::Reverse;

use matchlock::{Moment, Outcome, Seat, Step};

use super::{eating, growth};
use crate::content::Meal;
use crate::{Brawl, Event, Fighter, Player, World};

/// Of those who fall on one tick, the one with more xp finishes higher. The last is spared, so somebody always wins.
pub fn settle(world: &mut World, step: &mut Step<Brawl>) {
    while world.fighters.len() > 1 {
        let fallen = world.fighters.iter().filter(|(_, fighter)| fighter.health == 0);
        let Some((id, _)) = fallen.min_by_key(|(_, fighter)| (fighter.xp, Reverse(fighter.seat))) else {
            break;
        };
        if let Some(victim) = world.fighters.despawn(id) {
            fall(&victim, world, step);
        }
    }
    let is_over = world.fighters.len() == 1;
    let players = world.players.values_mut().into_slice();
    for fighter in world.fighters.values_mut() {
        if let Some(player) = players.get_mut(fighter.seat.index()) {
            (player.xp, player.place) = (fighter.xp, is_over.into());
        }
        fighter.health = fighter.health.max(1);
    }
}

/// If time is up first, those still standing are ranked by xp.
pub fn outcome(world: &World, moment: &Moment<Brawl>) -> Option<Outcome> {
    let players = world.players.values();
    if !moment.time_is_up() && players.clone().any(|player| player.place == 0) {
        return None;
    }
    let order = |player: &Player| (player.place, Reverse(player.xp), player.seat);
    let winner = players.clone().min_by_key(|player| order(player))?;
    let outlasted = |player| players.clone().filter(|other| order(other) > order(player)).count() as u8;
    let rules = &moment.content().rules;
    let outcome = Outcome::win(moment.team(winner.seat))
        .with_statistic("Outlasted", players.clone().map(outlasted))
        .with_statistic("Kills", players.clone().map(|player| player.kills))
        .with_statistic("Level", players.clone().map(|player| rules.level_at(player.xp)))
        .with_statistic("XP", players.clone().map(|player| player.xp));
    Some(outcome)
}

fn fall(victim: &Fighter, world: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    let (rules, place) = (&content.rules.kills, (world.fighters.len() + 1) as u8);
    if let Some(player) = player_mut(world, victim.seat) {
        (player.xp, player.place) = (victim.xp, place);
    }

    let is_recent = step.tick().since(victim.attacked) <= step.setup().ticks(rules.credit);
    let attacker = (is_recent && victim.attacker != victim.seat).then_some(victim.attacker);
    step.emit(Event::Kill { attacker, victim: victim.seat, place, at: victim.position });
    eating::spread_feast(&mut world.food, victim.position, content);

    let Some(attacker) = attacker else { return };
    if let Some(player) = player_mut(world, attacker) {
        player.kills = player.kills.saturating_add(1);
    }
    if let Some(killer) = world.fighter_mut(attacker) {
        let xp = rules.xp.saturating_add((f32::from(victim.xp) * rules.xp_share) as u16);
        let health = (f32::from(killer.full_health) * rules.health_share) as u16;
        growth::feed(killer, Meal { xp, health }, step);
    }
}

fn player_mut(world: &mut World, seat: Seat) -> Option<&mut Player> {
    world.players.values_mut().nth(seat.index())
}
