//! What a player's controls say. It is coarse and has no aim, so it seldom changes and is easy to guess.

use matchlock::Replicate;

use crate::SKILL_SLOTS;

#[derive(Debug, Default, Clone, Copy, PartialEq, Replicate)]
pub struct Input {
    /// The way to walk, from `+x` towards `+y`.
    #[replicate(angle = 32, noisy)]
    pub heading: f32,
    pub walk: bool,
    /// Strikes at the nearest enemy, again and again while it is held.
    pub strike: bool,
    /// A skill is used as soon as it is held and ready.
    pub skills: [bool; SKILL_SLOTS],
    /// Takes this one of the skills on offer. Let go before the next choice.
    pub choose: Option<u8>,
}
