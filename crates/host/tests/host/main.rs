//! A host with real clients, on real sockets.

mod allocations;
mod app;
mod browser;
mod game;
mod lockstep;
mod matches;
mod packets;
mod reconnects;
mod replays;
mod rig;
mod stalls;
mod tickets;
mod websockets;
mod webtransport;
