//! What each step of an action does to a fighter and its world.

use matchlock::ability::{Action, AreaDamage, Caster, Cue, Impulse, Senses, Spawn};
use matchlock::math::{Vec2, Vec3, vec3};
use matchlock::{Seat, Seats, Step};

use super::{combat, movement, shots};
use crate::blocks::Component;
use crate::{Brawl, Fighter, Flash, ShotKind, World, along};

/// A shot thrown after a wait turns to an enemy this near, as the first one did.
const FOLLOW_UP_RANGE: f32 = 12.0;

/// A hit that starts an action on its victim.
#[derive(Clone, Copy)]
pub struct Blow {
    pub attacker: Seat,
    pub heading: Vec2,
    /// The fighters whose actions led to it. Those are being run as copies, so it must leave them alone.
    pub chain: Seats,
}

/// Starts one of a fighter's own skills.
pub fn begin(action: Action, row: usize, world: &mut World, step: &mut Step<Brawl>) {
    Casting { row, cause: Cause::Skill, world, step }.start(action);
}

/// Goes on with the actions whose waits are over.
#[inline]
pub fn resume(row: usize, world: &mut World, step: &mut Step<Brawl>) {
    let mut actions = world.at(row).actions;
    if !actions.is_idle() {
        let (abilities, tick) = (&step.content().abilities, step.tick());
        actions.step(abilities, tick, &mut Casting { row, cause: Cause::Wait, world, step });
        world.at_mut(row).actions = actions;
    }
}

pub fn inflict(action: Action, row: usize, blow: Blow, world: &mut World, step: &mut Step<Brawl>) {
    Casting { row, cause: Cause::Blow(blow), world, step }.start(action);
}

#[derive(Clone, Copy)]
enum Cause {
    Skill,
    Blow(Blow),
    /// Either of the others, some time ago.
    Wait,
}

struct Casting<'a, 'step> {
    row: usize,
    cause: Cause,
    world: &'a mut World,
    step: &'a mut Step<'step, Brawl>,
}

impl Casting<'_, '_> {
    fn start(mut self, action: Action) {
        let mut actions = self.me().actions;
        actions.start(action, &self.step.content().abilities, self.step.tick(), &mut self);
        self.world.at_mut(self.row).actions = actions;
    }

    fn me(&self) -> &Fighter {
        self.world.at(self.row)
    }
}

impl Senses<Brawl> for Casting<'_, '_> {
    fn position(&self) -> Vec3 {
        vec3(self.me().position.x, 0.0, self.me().position.y)
    }

    fn health(&self) -> f32 {
        self.me().health_share(self.step.setup())
    }
}

impl Caster<Brawl> for Casting<'_, '_> {
    fn impulse(&mut self, Impulse { forward, .. }: Impulse) {
        let me = self.world.at_mut(self.row);
        match self.cause {
            Cause::Blow(blow) => movement::knock(me, blow.heading * forward),
            Cause::Skill | Cause::Wait => movement::propel(me, along(me.facing) * forward),
        }
    }

    fn heal(&mut self, amount: f32) {
        combat::heal(self.world.at_mut(self.row), amount.round() as u16, self.step);
    }

    fn area_damage(&mut self, AreaDamage { radius, amount, on_hit, .. }: AreaDamage) {
        if !self.step.decides() {
            return;
        }
        let me = *self.me();
        let (attacker, chain) = match self.cause {
            Cause::Blow(blow) => (blow.attacker, blow.chain | Seats::only(me.seat)),
            Cause::Skill | Cause::Wait => (me.seat, Seats::only(me.seat)),
        };
        for row in 0..self.world.fighters.len() {
            let victim = self.world.at(row);
            if me.is_within(radius, victim) && !chain.contains(victim.seat) {
                let heading = combat::away_from(me.position, victim, Vec2::X);
                combat::wound(row, attacker, amount, self.world, self.step);
                if let Some(action) = on_hit {
                    inflict(action, row, Blow { attacker, heading, chain }, self.world, self.step);
                }
            }
        }
    }

    fn spawn(&mut self, spawn: Spawn<ShotKind>) {
        if matches!(self.cause, Cause::Wait) && self.step.content().shots[spawn.what].speed > 0.0 {
            combat::face_enemy(self.row, FOLLOW_UP_RANGE, self.world, self.step);
        }
        shots::throw(self.row, spawn, self.world, self.step);
    }

    fn cue(&mut self, cue: Cue) {
        self.world.at_mut(self.row).flash = Some(Flash { cue, began: self.step.tick() });
    }

    fn act(&mut self, component: &Component) {
        if let &Component::Wound(amount) = component
            && self.step.decides()
        {
            let attacker = match self.cause {
                Cause::Skill => self.me().seat,
                Cause::Blow(blow) => blow.attacker,
                Cause::Wait => self.me().attacker,
            };
            combat::wound(self.row, attacker, amount, self.world, self.step);
        }
    }
}
