//! A host with real clients, on real sockets.

mod allocations;
mod app;
mod backend;
mod browser;
mod capacity;
mod game;
mod lockstep;
mod matches;
mod orders;
mod packets;
mod reconnects;
mod replays;
mod rig;
mod spool;
mod stalls;
mod tickets;
mod uploads;
mod websockets;
mod webtransport;
