//! What the fuzz targets share: the form of an input, the seeds, and real matches to send packets into.

pub mod arena;
pub mod peer;
pub mod pieces;
pub mod seeds;
pub mod step;
pub mod transcript;
pub mod venue;
