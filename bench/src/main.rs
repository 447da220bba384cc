//! The arena-12 benchmark, which `docs/performance.md` describes.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
mod arena12;

#[cfg(target_os = "linux")]
fn main() -> ExitCode {
    arena12::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> ExitCode {
    eprintln!("error: the benchmark needs Linux, to pin processes and read their CPU time");
    ExitCode::FAILURE
}
