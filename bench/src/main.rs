//! The benchmarks of a host, which `docs/performance.md` describes.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
mod hosting;

#[cfg(target_os = "linux")]
fn main() -> ExitCode {
    hosting::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> ExitCode {
    eprintln!("error: the benchmark needs Linux, to pin processes and read their CPU time");
    ExitCode::FAILURE
}
