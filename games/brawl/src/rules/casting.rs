//! What each step of an action does to a fighter and its world.

use matchlock::ability::{Action, Actions, AreaDamage, Caster, Cue, Impulse, Senses, Spawn};
use matchlock::math::{Vec2, Vec3, vec3};
use matchlock::{Seat, Seats, Step};

use super::traits::Traits;
use super::{combat, movement, shots};
use crate::blocks::Component;
use crate::{Brawl, Fighter, Flash, ShotKind, World, along, angle_of};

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
    if !world.at(row).actions.is_idle() {
        Casting { row, cause: Cause::FollowUp, world, step }.resume();
    }
    if !world.at(row).suffered.is_idle() {
        Casting { row, cause: Cause::Blow(last_blow(world.at(row), world)), world, step }.resume();
    }
}

pub fn inflict(action: Action, row: usize, blow: Blow, world: &mut World, step: &mut Step<Brawl>) {
    combat::blame(world.at_mut(row), blow.attacker, step);
    Casting { row, cause: Cause::Blow(blow), world, step }.start(action);
}

/// A wait does not remember its blow, so what follows it is the doing of whoever hit last, from where they are now.
fn last_blow(victim: &Fighter, world: &World) -> Blow {
    let backwards = -along(victim.facing);
    let from = world.fighter(victim.attacker).map(|attacker| attacker.position);
    let heading = from.map_or(backwards, |from| combat::away_from(from, victim, backwards));
    Blow { attacker: victim.attacker, heading, chain: Seats::only(victim.attacker) }
}

#[derive(Clone, Copy)]
enum Cause {
    Skill,
    /// A skill's steps after a wait.
    FollowUp,
    /// Only a step that decides knows whose it is.
    Blow(Blow),
}

struct Casting<'a, 'step> {
    row: usize,
    cause: Cause,
    world: &'a mut World,
    step: &'a mut Step<'step, Brawl>,
}

impl Casting<'_, '_> {
    fn start(mut self, action: Action) {
        let mut actions = *self.actions();
        actions.start(action, &self.step.content().abilities, self.step.tick(), &mut self);
        *self.actions() = actions;
    }

    fn resume(mut self) {
        let mut actions = *self.actions();
        actions.step(&self.step.content().abilities, self.step.tick(), &mut self);
        *self.actions() = actions;
    }

    fn actions(&mut self) -> &mut Actions {
        let me = self.world.at_mut(self.row);
        match self.cause {
            Cause::Skill | Cause::FollowUp => &mut me.actions,
            Cause::Blow(_) => &mut me.suffered,
        }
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
        self.me().health_share()
    }
}

impl Caster<Brawl> for Casting<'_, '_> {
    fn impulse(&mut self, Impulse { forward, .. }: Impulse) {
        let me = self.world.at_mut(self.row);
        match self.cause {
            Cause::Blow(blow) if self.step.decides() => movement::knock(me, blow.heading * forward),
            Cause::Blow(_) => {}
            Cause::Skill | Cause::FollowUp => movement::propel(me, along(me.facing) * forward),
        }
    }

    fn heal(&mut self, amount: f32) {
        combat::heal(self.world.at_mut(self.row), amount.round() as u16, self.step);
    }

    fn area_damage(&mut self, AreaDamage { radius, amount, on_hit, .. }: AreaDamage) {
        combat::expose(self.world.at_mut(self.row), self.step);
        if !self.step.decides() {
            return;
        }
        let me = *self.me();
        let (attacker, chain) = match self.cause {
            Cause::Blow(blow) => (blow.attacker, blow.chain | Seats::only(me.seat)),
            Cause::Skill | Cause::FollowUp => (me.seat, Seats::only(me.seat)),
        };
        for row in 0..self.world.fighters.len() {
            let victim = self.world.at(row);
            if me.is_within(radius, victim) && !chain.contains(victim.seat) {
                let heading = combat::away_from(me.position, victim, Vec2::X);
                let on_hit = on_hit.filter(|_| !Traits::of(victim, self.step.content()).blocks());
                combat::wound(row, attacker, amount, self.world, self.step);
                if let Some(action) = on_hit {
                    inflict(action, row, Blow { attacker, heading, chain }, self.world, self.step);
                }
            }
        }
    }

    fn spawn(&mut self, spawn: Spawn<ShotKind>) {
        if matches!(self.cause, Cause::FollowUp) && self.step.content().shots[spawn.what].speed > 0.0 {
            combat::face_enemy(self.row, FOLLOW_UP_RANGE, self.world, self.step);
        }
        let thrower = match self.cause {
            Cause::Skill | Cause::FollowUp => *self.me(),
            Cause::Blow(_) if !self.step.decides() => return,
            Cause::Blow(blow) => {
                Fighter { seat: blow.attacker, facing: angle_of(blow.heading), ..*self.me() }
            }
        };
        shots::throw(&thrower, spawn, self.world, self.step);
    }

    fn cue(&mut self, cue: Cue) {
        if !Traits::of(self.me(), self.step.content()).warns {
            self.world.at_mut(self.row).flash = Some(Flash { cue, began: self.step.tick() });
        }
    }

    fn act(&mut self, component: &Component) {
        if let &Component::Wound(amount) = component
            && self.step.decides()
        {
            let attacker = match self.cause {
                Cause::Skill | Cause::FollowUp => self.me().seat,
                Cause::Blow(blow) => blow.attacker,
            };
            combat::wound(self.row, attacker, amount, self.world, self.step);
        }
    }

    fn lasting_changed(&mut self, actions: &Actions) {
        *self.actions() = *actions;
    }
}
