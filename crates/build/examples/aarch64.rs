//! Builds a package for Linux on aarch64, and prints the folder of its binaries.
//!
//! ```text
//! cargo run -p matchlock-build --example aarch64 -- matchlock-hashes target/aarch64
//! ```

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [package, folder] = &arguments[..] else {
        eprintln!("usage: aarch64 PACKAGE TARGET_FOLDER");
        return ExitCode::from(2);
    };
    match matchlock_build::build_for_aarch64(package, folder.as_ref()) {
        Ok(binaries) => {
            println!("{}", binaries.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
