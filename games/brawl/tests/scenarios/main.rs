//! Brawl's rules, one behaviour at a time.

mod actions;
mod bots;
mod charms;
mod content;
mod fighting;
mod forged;
mod growing;
mod hiding;
mod highlights;
mod island;
mod movement;
mod network;
mod ring;
mod skills;
