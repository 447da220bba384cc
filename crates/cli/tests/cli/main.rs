//! The binary, as a person at a terminal uses it.

mod abilities;
mod backups;
mod bots;
mod crashes;
mod https;
mod monitoring;
mod native;
mod new;
mod outside;
mod player;
mod releases;
mod replays;
mod rooms;
mod scenarios;
mod serve;
mod terminal;
mod tools;
