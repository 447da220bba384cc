//! What a game gives the ability system.

use std::fmt::Debug;

use matchlock_core::math::Vec3;
use matchlock_core::{Game, Replicate};

use crate::{Action, Actions, Kinds};

/// The blocks that a game's designers build from, beside the standard ones. Use `()` for a type that it does not need.
pub trait Blocks: Game {
    /// What a `stat` component can change.
    type Stat: Copy + PartialEq + Debug + Send + Sync;
    /// What a `spawn` component can make.
    type Spawnable: Copy + Debug + Send + Sync;
    /// The game's own kinds of component.
    type Component: Debug + Send + Sync;
    /// The game's own kinds of condition and exit.
    type Condition: Debug + Send + Sync;

    /// Each with its name in a file.
    const STATS: &[(&str, Self::Stat)] = &[];
    const SPAWNABLES: &[(&str, Self::Spawnable)] = &[];

    /// Whether the rules start actions by name, with [`Abilities::action`](crate::Abilities::action).
    const NAMES_ACTIONS: bool = false;

    /// Adds the game's own kinds, and takes away the standard ones that its [`Caster`] lacks, with
    /// [`Kinds::keep_only`]. One that is left in is accepted in a file, and does nothing.
    fn kinds(_kinds: &mut Kinds<Self>) {}
}

/// What conditions ask of a unit. Answer from what its owner's client can see, so that they are predicted.
pub trait Senses<B: Blocks> {
    /// Where `set_anchor` puts the anchor.
    fn position(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn is_on_ground(&self) -> bool {
        true
    }

    /// From 0 to 1.
    fn health(&self) -> f32 {
        1.0
    }

    fn has_target(&self) -> bool {
        false
    }

    fn holds(&self, _condition: &B::Condition) -> bool {
        false
    }
}

/// What components do to a unit and its world. It is called in predicted steps too, so guard damage and healing with
/// `step.decides()`.
pub trait Caster<B: Blocks>: Senses<B> {
    fn impulse(&mut self, _impulse: Impulse) {}

    fn heal(&mut self, _amount: f32) {}

    fn area_damage(&mut self, _damage: AreaDamage) {}

    /// Change the unit's `teleports` field too.
    fn teleport(&mut self, _to: Vec3) {}

    fn spawn(&mut self, _spawn: Spawn<B::Spawnable>) {}

    /// Call [`Machine::interrupt`](crate::Machine::interrupt) on the unit's abilities.
    fn interrupt(&mut self) {}

    /// Pass it on in an event, with `step.emit_by`, so that it plays at once and only once.
    fn cue(&mut self, _cue: Cue) {}

    fn act(&mut self, _component: &B::Component) {}

    /// A lasting step of the actions that are being run has begun or ended. A game that runs a copy of a unit's
    /// [`Actions`] stores this one, so that a stat counts for the steps that follow it on the same tick.
    fn lasting_changed(&mut self, _actions: &Actions) {}
}

/// A change of velocity, in metres a second.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// Along the way that the unit is going. For one that was hit, away from what hit it.
    pub forward: f32,
    pub up: f32,
}

/// Damage to the enemies around a unit.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AreaDamage {
    pub radius: f32,
    pub amount: f32,
    /// [Start](crate::Actions::start) it on each unit that is hit.
    pub on_hit: Option<Action>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spawn<Spawnable> {
    pub what: Spawnable,
    /// In radians, from the unit's aim.
    pub turn: f32,
    /// Keep it in what is spawned, and [start](crate::Actions::start) it on each unit that this hits.
    pub on_hit: Option<Action>,
}

/// An animation, sound, effect or camera shake. A view gets its `index` in the content's list of `cues`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Cue {
    pub(crate) index: u16,
}
