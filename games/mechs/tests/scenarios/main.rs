//! The rules of Mechs, one scenario at a time.

mod arena;
mod beacons;
mod bots;
mod content;
mod files;
mod fog;
mod hangar;
mod missiles;
mod movement;
mod network;
mod tutorial;
mod waves;
mod weapons;
