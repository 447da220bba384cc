use std::fs::File;

use matchlock_api::releases::MAX_FILE_BYTES;
use matchlock_release::Folder;
use tempfile::TempDir;

use crate::harness::*;

fn refusal_of(content: &TempDir) -> String {
    let error = Built::of(Folder::Disk(content.path())).unwrap_err().to_string();
    error.replace(&format!("{}/", content.path().display()), "")
}

#[test]
fn disk_and_binary_give_the_same_without_leftovers() {
    let names =
        ["b/c.ogg", "a.ogg", ".git/x", "b/.DS_Store", "Thumbs.db", "a.PSD", "a.ogg~", "__MACOSX/a.png"];
    let names = names.map(|name| format!("Packs/{name}"));
    let files = names.each_ref().map(|name| (name.as_str(), name.as_bytes()));
    let built = build(&files).unwrap();
    assert_eq!(built.stored, [&b"Packs/a.ogg"[..], b"Packs/b/c.ogg"]);
    assert_eq!(Built::of(Folder::Disk(on_disk(&files).path())).unwrap(), built);
}

#[test]
fn names_that_differ_only_in_case_are_refused() {
    let error = build(&[("packs/a.ogg", b""), ("packs/A.ogg", b"")]).unwrap_err();
    assert_eq!(error.to_string(), "packs/a.ogg: its name differs from packs/A.ogg only in case: keep one");
}

#[test]
fn too_large_a_file_and_too_many_are_refused() {
    let content = on_disk(&[("packs/a.ogg", "")]);
    File::create(content.path().join("packs/a.ogg")).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_eq!(refusal_of(&content), "packs/a.ogg: the file is over 64 MiB");

    let names: Vec<_> = (0..=10_000).map(|number| format!("packs/{number}")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
    assert!(build(&files[1..]).is_ok());
    assert_eq!(build(&files).unwrap_err().to_string(), "packs/10000: there are more than 10000 files");
}

#[cfg(unix)]
#[test]
fn links_are_followed_unless_they_loop() {
    use std::os::unix::fs::symlink;

    let content = on_disk(&[("packs/a/b.ogg", ""), ("art/c.ogg", "linked")]);
    symlink("../art", content.path().join("packs/art")).unwrap();
    assert_eq!(Built::of(Folder::Disk(content.path())).unwrap().main("any", "art/c.ogg"), b"linked");
    symlink("..", content.path().join("packs/a/up")).unwrap();
    assert_eq!(refusal_of(&content), "packs/a/up: this link loops: it leads to a folder that it is in");
}

#[cfg(unix)]
#[test]
fn pipe_is_refused_without_waiting_for_it() {
    let content = on_disk(&[("packs/a.ogg", "")]);
    std::process::Command::new("mkfifo").arg(content.path().join("packs/pipe")).status().unwrap();
    assert_eq!(refusal_of(&content), "packs/pipe: cannot read it: it is not a regular file");
}
