//! Notes where this copy of Matchlock came from, so that `matchlock new` can depend on the same.

#[path = "src/server/new/origin.rs"]
mod origin;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    println!("cargo::rustc-env=MATCHLOCK_ORIGIN={}", origin::of(folder.as_ref()));
}
