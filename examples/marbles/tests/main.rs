//! The level's reader, the rules, and whole races over a poor network.

mod levels;
mod races;
