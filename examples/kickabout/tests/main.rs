//! The smallest game, played and replayed.

mod older;
mod play;
