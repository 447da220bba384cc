//! The binary, as a person at a terminal uses it.

mod abilities;
mod bots;
mod https;
mod replays;
mod serve;
mod terminal;
mod tools;
