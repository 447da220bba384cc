//! A host with real clients, on real sockets.

mod allocations;
mod game;
mod matches;
mod packets;
mod rig;
mod tickets;
mod websockets;
