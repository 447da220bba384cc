//! The routes, over real connections, with a host that only takes orders.

mod addresses;
mod files;
mod limits;
mod operations;
mod replays;
mod rig;
mod tickets;
