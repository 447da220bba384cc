//! Programs for Linux on aarch64, which a test runs under an emulator.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::process::run;
use crate::sysroot::{Target, Toolchain, cargo_build};

const AARCH64: Target = Target {
    name: "aarch64",
    triple: "aarch64-unknown-linux-gnu",
    flags: &["-Clinker=aarch64-linux-gnu-gcc", "-Ctarget-feature=+crt-static"],
    library_features: "panic-unwind",
    library_opt_level: "0",
    way_round: "run the tests on an aarch64 machine",
};

/// Builds a package of the current workspace in `folder`, and returns the folder of its binaries. They need no
/// shared library. They are not optimised, to keep the build short.
pub fn build_for_aarch64(package: &str, folder: &Path) -> Result<PathBuf> {
    let flags = Toolchain::obtain(&AARCH64)?.flags();
    let mut cargo = cargo_build(&AARCH64, folder, &flags);
    cargo.args(["--locked", "--package", package]);
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_PROFILE_RELEASE_PANIC", "abort");
    run(&mut cargo, &format!("build `{package}` for aarch64"))?;
    Ok(folder.join(AARCH64.triple).join("release"))
}
