//! Strikes, and the loss of health.

use matchlock::math::{Vec2, cos};
use matchlock::{Moment, Seat, Step, Tick};

use super::movement;
use super::traits::Traits;
use crate::{Brawl, Event, Fighter, Input, World, along, angle_of};

/// A strike turns to an enemy this far beyond its reach, so that its lunge closes in.
const AIM_MARGIN: f32 = 1.5;

pub fn strike(row: usize, input: &Input, world: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    let (rules, struck) = (&content.rules.strike, world.at(row).struck);
    if !input.strike || (struck != Tick(0) && step.tick().since(struck) < step.setup().ticks(rules.cooldown))
    {
        return;
    }
    face_enemy(row, rules.reach + AIM_MARGIN, world, step);
    let me = world.at_mut(row);
    let ahead = along(me.facing);
    me.struck = step.tick();
    expose(me, step);
    movement::propel(me, ahead * rules.lunge);
    if !step.decides() {
        return;
    }
    let (me, narrowest) = (*me, cos(rules.arc.to_radians() / 2.0));
    for victim in (0..world.fighters.len()).filter(|&victim| victim != row) {
        let other = world.at_mut(victim);
        if me.is_within(rules.reach, other) {
            let away = away_from(me.position, other, ahead);
            if away.dot(ahead) >= narrowest {
                if !Traits::of(other, content).blocks() {
                    movement::knock(other, away * rules.knockback);
                }
                wound(victim, me.seat, content.rules.levels[0].damage, world, step);
            }
        }
    }
}

/// Turns a fighter to the nearest enemy that it sees within `range`, if there is one.
pub fn face_enemy(row: usize, range: f32, world: &mut World, moment: &Moment<Brawl>) {
    let me = world.at(row);
    if let Some(enemy) = world.nearest_seen(me, range, moment.content()) {
        world.at_mut(row).facing = angle_of(enemy.position - me.position);
    }
}

/// `amount` is what a fighter of level 1 would take from it. Only a step that decides may call this.
pub fn wound(row: usize, attacker: Seat, amount: f32, world: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    let power = world.fighter(attacker).map_or(1.0, |attacker| {
        attacker.grade(content).damage / content.rules.levels[0].damage
            * Traits::of(attacker, content).damage_dealt
    });
    let victim = world.at_mut(row);
    if victim.health == 0 {
        return;
    }
    let amount = (amount * power * Traits::of(victim, content).damage_taken).round() as u16;
    blame(victim, attacker, step);
    drain(victim, amount, step);
    step.emit(Event::Hit { attacker, victim: victim.seat, amount, at: victim.position });
}

pub fn blame(victim: &mut Fighter, attacker: Seat, moment: &Moment<Brawl>) {
    if attacker != victim.seat {
        (victim.attacker, victim.attacked) = (attacker, moment.tick());
    }
}

pub fn drain(fighter: &mut Fighter, amount: u16, moment: &Moment<Brawl>) {
    expose(fighter, moment);
    if amount > 0 {
        (fighter.health, fighter.hurt) = (fighter.health.saturating_sub(amount), moment.tick());
    }
}

/// It does not bring back one who has fallen on this tick.
pub fn heal(fighter: &mut Fighter, amount: u16, step: &Step<Brawl>) {
    if step.decides() && fighter.health > 0 {
        fighter.health = fighter.health.saturating_add(amount).min(fighter.full_health);
    }
}

pub fn expose(fighter: &mut Fighter, moment: &Moment<Brawl>) {
    fighter.exposed_until = moment.after(moment.content().rules.hiding.exposed_for);
}

pub fn away_from(point: Vec2, fighter: &Fighter, otherwise: Vec2) -> Vec2 {
    (fighter.position - point).normalize_or(otherwise)
}
