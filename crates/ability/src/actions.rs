//! Actions that are under way on a unit.

use matchlock_core::math::Vec3;
use matchlock_core::{Replicate, Tick};

use crate::model::{Act, Lasting, Op};
use crate::{Abilities, Blocks, Caster};

/// How many waits and timed components one unit can have at once.
const SLOTS: usize = 6;

/// An action with its parameters filled in. It can be kept in the world, as by a projectile until it hits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Action {
    pub(crate) step: u16,
}

/// A wait or a timed component, and its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
#[replicate(crate = matchlock_core)]
struct Pending {
    step: u16,
    until: Tick,
}

/// The waits and timed components of the actions on one unit. There is room for six: a seventh takes the place of the
/// one that would end first. Each [`Machine`](crate::Machine) has its own. Give a unit another for what hits it.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Actions {
    pending: [Option<Pending>; SLOTS],
}

/// What running an action needs.
pub(crate) struct Stage<'a, B: Blocks, C> {
    pub abilities: &'a Abilities<B>,
    pub now: Tick,
    pub caster: &'a mut C,
    pub anchor: &'a mut Option<Vec3>,
}

impl Actions {
    /// Runs an action on the caster's unit, up to its first wait.
    pub fn start<B: Blocks>(
        &mut self,
        action: Action,
        abilities: &Abilities<B>,
        now: Tick,
        caster: &mut impl Caster<B>,
    ) {
        self.run(action.step.into(), &mut Stage { abilities, now, caster, anchor: &mut None });
    }

    /// Call it on every tick that simulates the unit.
    #[inline]
    pub fn step<B: Blocks>(&mut self, abilities: &Abilities<B>, now: Tick, caster: &mut impl Caster<B>) {
        self.resume(&mut Stage { abilities, now, caster, anchor: &mut None });
    }

    /// Whether nothing is under way.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.pending.iter().all(Option::is_none)
    }

    #[inline]
    pub(crate) fn lasting<'a, B: Blocks>(
        &self,
        abilities: &'a Abilities<B>,
    ) -> impl Iterator<Item = &'a Lasting<B>> + use<'a, B> {
        self.pending.into_iter().flatten().filter_map(|pending| {
            match abilities.program.get(usize::from(pending.step)) {
                Some(Op::Hold { lasting, .. }) => Some(lasting),
                _ => None,
            }
        })
    }

    #[inline]
    pub(crate) fn resume<B: Blocks>(&mut self, stage: &mut Stage<B, impl Caster<B>>) {
        for slot in 0..SLOTS {
            let Some(Pending { step, .. }) = self.pending[slot].take_if(|pending| pending.until <= stage.now)
            else {
                continue;
            };
            match stage.abilities.program.get(usize::from(step)) {
                Some(Op::Wait(_)) => self.run(usize::from(step) + 1, stage),
                _ => stage.caster.lasting_changed(self),
            }
        }
    }

    #[inline]
    pub(crate) fn perform<B: Blocks>(&mut self, act: &Act<B>, stage: &mut Stage<B, impl Caster<B>>) {
        match act {
            Act::SetAnchor => *stage.anchor = Some(stage.caster.position()),
            Act::Teleport => stage.anchor.take().into_iter().for_each(|anchor| stage.caster.teleport(anchor)),
            Act::Run(action) => self.run(action.step.into(), stage),
            other => other.hand_to(stage.caster),
        }
    }

    fn run<B: Blocks>(&mut self, mut step: usize, stage: &mut Stage<B, impl Caster<B>>) {
        loop {
            let pending = |ticks: u32| Pending { step: step as u16, until: stage.now + ticks };
            match stage.abilities.program.get(step) {
                None | Some(Op::End) => return,
                Some(&Op::Wait(ticks)) => return self.keep(pending(ticks)),
                Some(&Op::Hold { ticks, origin, .. }) => {
                    self.hold(pending(ticks), origin, &stage.abilities.program);
                    stage.caster.lasting_changed(self);
                }
                Some(Op::Do(act)) => self.perform(act, stage),
                Some(Op::Unless(condition, _)) if condition.holds(stage.caster) => {}
                Some(Op::Unless(_, skipped)) => step += skipped,
            }
            step += 1;
        }
    }

    /// A timed component does not stack with a copy of itself: the one that ends later stays.
    fn hold<B: Blocks>(&mut self, new: Pending, its_origin: usize, program: &[Op<B>]) {
        let is_copy = |old: &&mut Pending| match program.get(usize::from(old.step)) {
            Some(&Op::Hold { origin, .. }) => origin == its_origin,
            _ => false,
        };
        match self.pending.iter_mut().flatten().find(is_copy) {
            Some(old) if old.until > new.until => {}
            Some(old) => *old = new,
            None => self.keep(new),
        }
    }

    fn keep(&mut self, new: Pending) {
        // An empty slot sorts before any end.
        let slot = self.pending.iter_mut().min_by_key(|slot| slot.map(|old| old.until));
        slot.into_iter().for_each(|slot| *slot = Some(new));
    }
}
