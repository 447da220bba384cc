//! Internal to Matchlock: the HTTP services.
//!
//! Each service is a module with its own routes and state. A host is reached only through
//! [`Hosting`](matchlock_protocol::hosting::Hosting).

mod addresses;
mod admin;
mod backend;
mod body;
mod catalog;
mod connections;
mod files;
mod guard;
mod health;
mod problem;
mod rate;
mod replays;
mod tickets;

pub use addresses::{Front, PublicHost};
pub use admin::{AdminToken, InvalidToken};
pub use backend::{Backend, Settings};
pub use catalog::Listing;
pub use connections::serve;
pub use files::File;
pub use ipnet::IpNet;
