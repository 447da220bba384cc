//! Plays a seat that no person holds.

use matchlock::Replicate;

/// A bot's memory.
#[derive(Debug, Default, Clone, Replicate)]
pub struct Mind {
    goal: u8,
}
