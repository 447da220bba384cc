//! The bits of [`Fighter::aura`](crate::Fighter::aura): what lasts on a fighter, as everyone sees it.

pub const FAST: u8 = 1;
pub const SLOWED: u8 = 2;
pub const STUNNED: u8 = 4;
pub const SHIELDED: u8 = 8;
pub const MIGHTY: u8 = 16;
pub const VANISHED: u8 = 32;
