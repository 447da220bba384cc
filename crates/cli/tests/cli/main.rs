//! The binary, as a person at a terminal uses it.

mod bots;
mod https;
mod replays;
mod serve;
mod terminal;
mod tools;
