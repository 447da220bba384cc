//! The games that exist only to be measured.

pub mod arena;
pub mod crowd;
