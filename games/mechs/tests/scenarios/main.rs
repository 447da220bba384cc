//! The rules of Mechs, one scenario at a time.

mod abilities;
mod arena;
mod beacons;
mod bots;
mod content;
mod files;
mod fog;
mod hangar;
mod highlights;
mod hosting;
mod latency;
mod loadouts;
mod missiles;
mod movement;
mod network;
mod own_abilities;
mod tutorial;
mod waves;
mod weapons;
