//! What lets several processes act as one backend. The database holds the truth, and the bus only says when to look.

mod crowd;
mod jobs;
pub mod keys;
mod leases;
mod match_ids;
mod news;
mod node;

pub use crowd::Crowd;
pub use jobs::{Failures, Pace, Scope, note, run, run_once};
pub use leases::{Bids, Fence, LEASE_LOST, Leases, SERVICE as LEASES, leave, living, look, statuses};
pub use match_ids::{MatchIds, new_match_id};
pub use news::{BULLETINS, News, Newsdesk, broadcast, bus_metrics, join_bus, leave_bus, proclaim};
pub use node::{Node, NodeRole};
