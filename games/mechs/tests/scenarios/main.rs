//! The rules of Mechs, one scenario at a time.

mod arena;
mod beacons;
mod bots;
mod content;
mod files;
mod hangar;
mod missiles;
mod movement;
mod network;
mod weapons;
