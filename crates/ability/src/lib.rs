//! Internal to Matchlock: abilities that designers assemble from data.
//!
//! Files are compiled once into [`Abilities`]. A [`Machine`] is one ability on one unit, as plain data. What lasts,
//! such as a stat change, is never applied: it is read from the machine's state, and so cannot be left behind.

mod abilities;
mod actions;
mod blocks;
mod compile;
mod keys;
mod kinds;
mod machine;
mod model;
mod modifiers;
mod tools;

pub use abilities::{Abilities, AbilityId};
pub use actions::{Action, Actions};
pub use blocks::{AreaDamage, Blocks, Caster, Cue, Impulse, Senses, Spawn};
pub use keys::Keys;
pub use kinds::Kinds;
pub use machine::Machine;
pub use modifiers::Modifiers;
pub use tools::{Script, Timeline, json_schema};
