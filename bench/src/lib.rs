//! What the benchmarks of a real server share. They need Linux, to pin processes and read their CPU time.

#![cfg(target_os = "linux")]

pub mod metrics;
pub mod process;

pub const MECHS_CONTENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../games/mechs/content");

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs it on this thread.
pub fn run<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}
