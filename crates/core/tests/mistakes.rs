//! Compiles wrong derives with the real compiler, and reads its errors.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mistakes/cases.txt");

/// This crate, which Cargo has built beside the test.
fn library() -> PathBuf {
    let beside = fs::read_dir(env::current_exe().unwrap().parent().unwrap()).unwrap();
    let built = beside.map(|entry| entry.unwrap().path()).filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libmatchlock_core-") && name.ends_with(".rlib")
    });
    built.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap()
}

/// By line.
fn errors() -> BTreeMap<usize, Vec<String>> {
    let (library, mut rustc) = (library(), Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())));
    rustc.args([CASES, "--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short"]);
    rustc.args(["--out-dir", env!("CARGO_TARGET_TMPDIR")]).arg("-L").arg(library.parent().unwrap());
    let output = rustc.arg(format!("--extern=matchlock={}", library.display())).output().unwrap();

    let mut errors = BTreeMap::<_, Vec<_>>::new();
    for line in String::from_utf8(output.stderr).unwrap().lines() {
        if line.contains("error") && !line.starts_with("error: aborting") && !line.contains("information") {
            let number = line.strip_prefix(CASES).and_then(|rest| rest.split(':').nth(1)?.parse().ok());
            errors.entry(number.unwrap_or(0)).or_default().push(line.to_owned());
        }
    }
    errors
}

#[test]
fn each_mistake_is_one_error_on_its_own_line_that_says_what_to_write() {
    let mut errors = errors();
    for (number, line) in (1..).zip(fs::read_to_string(CASES).unwrap().lines()) {
        if let Some((_, advice)) = line.split_once("// -> ") {
            let found = errors.remove(&number).unwrap_or_default();
            assert!(matches!(&found[..], [only] if only.contains(advice)), "{line}\n{found:#?}");
        }
    }
    assert_eq!(errors, BTreeMap::new(), "these errors are on lines that are right");
}
