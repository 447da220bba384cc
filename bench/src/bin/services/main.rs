//! The benchmarks of the services, which `docs/performance.md` describes.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
mod parts;

#[cfg(target_os = "linux")]
fn main() -> ExitCode {
    parts::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> ExitCode {
    eprintln!("error: the benchmark needs Linux, to pin processes and read their CPU time");
    ExitCode::FAILURE
}
