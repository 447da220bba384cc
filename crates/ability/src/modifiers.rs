//! What lasting components add up to.

use crate::model::Lasting;
use crate::{Abilities, Actions, Blocks, Machine};

/// The lasting components on a unit at one moment. Nothing is stored, so nothing has to be taken off again.
pub struct Modifiers<'a, B: Blocks> {
    abilities: &'a Abilities<B>,
    machines: &'a [Machine],
    own: Option<&'a Actions>,
    suffered: Option<&'a Actions>,
}

impl<'a, B: Blocks> Modifiers<'a, B> {
    /// Those of a unit's abilities, however many it has.
    #[inline]
    pub fn of(abilities: &'a Abilities<B>, machines: &'a [Machine]) -> Self {
        Self { abilities, machines, own: None, suffered: None }
    }

    /// Those of a unit's own actions, in a game without machines.
    #[inline]
    pub fn of_actions(abilities: &'a Abilities<B>, own: &'a Actions) -> Self {
        Self { own: Some(own), ..Self::of(abilities, &[]) }
    }

    /// And those of the actions that hits have started on it.
    #[inline]
    #[must_use]
    pub fn with(self, actions: &'a Actions) -> Self {
        Self { suffered: Some(actions), ..self }
    }

    /// The base, plus every `add`, times every `multiply`. If any component has `set`, the lowest of those wins.
    #[inline]
    pub fn stat(&self, wanted: B::Stat, base: f32) -> f32 {
        if self.is_empty() {
            return base;
        }
        let (mut sum, mut product, mut lowest) = (base, 1.0, None::<f32>);
        self.lasting().for_each(|lasting| {
            if let &Lasting::Stat { stat, add, multiply, set } = lasting
                && stat == wanted
            {
                (sum, product) = (sum + add, product * multiply);
                lowest = set.filter(|&set| lowest.is_none_or(|lowest| set < lowest)).or(lowest);
            }
        });
        lowest.unwrap_or(sum * product)
    }

    /// Whether the unit is hidden from targeting.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        !self.is_empty() && self.lasting().any(|lasting| matches!(lasting, Lasting::Hidden))
    }

    /// The game's own lasting components.
    pub fn components(&self) -> impl Iterator<Item = &'a B::Component> + use<'a, B> {
        self.lasting().filter_map(|lasting| if let Lasting::Own(own) = lasting { Some(own) } else { None })
    }

    /// It mostly is, and this is far quicker than finding so in the content.
    #[inline]
    fn is_empty(&self) -> bool {
        self.machines.iter().all(|machine| machine.running == 0 && machine.actions.is_idle())
            && self.own.is_none_or(Actions::is_idle)
            && self.suffered.is_none_or(Actions::is_idle)
    }

    #[inline]
    fn lasting(&self) -> impl Iterator<Item = &'a Lasting<B>> + use<'a, B> {
        let abilities = self.abilities;
        let of_machines = self.machines.iter().flat_map(move |machine| machine.lasting(abilities));
        let actions = self.own.into_iter().chain(self.suffered);
        of_machines.chain(actions.flat_map(move |actions| actions.lasting(abilities)))
    }
}
