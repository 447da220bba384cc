//! Files that appear whole or not at all.

use std::io::{self, Write};

use matchlock_store::{Blobs, write_whole};

use crate::scratch::Scratch;

#[test]
fn a_blob_is_read_in_ranges_until_it_is_deleted() {
    let folder = &Scratch::sqlite().folder;
    let blobs = Blobs::new(folder.path().to_owned());
    blobs.put("a/b", b"0123456789").unwrap();
    assert_eq!((blobs.size("a/b").unwrap(), blobs.read("a/b", 2..5).unwrap()), (10, b"234".to_vec()));
    assert!(blobs.read("a/b", 8..11).is_err());
    blobs.delete("a/b").and(blobs.delete("a/b")).unwrap();
    assert!(blobs.size("a/b").is_err());
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = &Scratch::sqlite().folder;
    let path = folder.path().join("file");
    write_whole(&path, |file| file.write_all(b"old")).unwrap();
    write_whole(&path, |file| file.write_all(b"ne").and(Err(io::Error::other("full")))).unwrap_err();
    assert_eq!(
        (std::fs::read(path).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".to_vec(), 1)
    );
}
