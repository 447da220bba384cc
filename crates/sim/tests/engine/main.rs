//! A real room and real clients, in virtual time.

mod apps;
mod attendance;
mod bad_packets;
mod checkers;
mod events;
mod handshake;
mod inputs;
mod loadouts;
mod local;
mod lockstep;
mod opaque;
mod picture;
mod prediction;
mod quorum;
mod range;
mod rewinding;
mod rig;
mod saving;
mod simulations;
mod snapshots;
mod traces;
mod visibility;
mod yard;
