//! Files that appear whole or not at all.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::TcpListener;
use std::sync::{Arc, RwLock, mpsc};
use std::{env, thread};

use matchlock_store::{Blobs, write_whole};

use crate::scratch::Scratch;

/// Of a prefix that nothing has used.
fn s3_url() -> String {
    let url = env::var("MATCHLOCK_TEST_S3").expect("MATCHLOCK_TEST_S3 is the URL of a bucket");
    url.replacen('?', &format!("/test-{:x}?", fastrand::u64(..)), 1)
}

/// A service that gives these replies to requests with no body, and then goes away.
fn stand_in(replies: &'static [(u16, &'static str)]) -> Blobs {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("s3://me:hush@games?endpoint=http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (status, body) in replies {
            let (mut stream, _) = listener.accept().unwrap();
            let head: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let body = body.replace("REQUEST", &head[0]);
            write!(
                stream,
                "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )
            .unwrap();
        }
    });
    Blobs::on_s3(&url).unwrap()
}

fn is_read_in_ranges_until_it_is_deleted(blobs: &Blobs) {
    blobs.check().unwrap();
    blobs.put("a/b", b"0123456789").unwrap();
    assert_eq!((blobs.size("a/b").unwrap(), blobs.read("a/b", 2..5).unwrap()), (10, b"234".to_vec()));
    assert!(blobs.read("a/b", 8..11).is_err());
    blobs.put("empty", b"").unwrap();
    assert_eq!((blobs.size("empty").unwrap(), blobs.read("empty", 0..0).unwrap()), (0, Vec::new()));
    blobs.delete("a/b").and(blobs.delete("a/b")).unwrap();
    let kinds = [blobs.size("a/b").unwrap_err().kind(), blobs.read("a/b", 0..1).unwrap_err().kind()];
    assert_eq!((kinds, blobs.keys().unwrap()), ([ErrorKind::NotFound; 2], vec!["empty".to_owned()]));
}

#[test]
fn a_blob_in_a_folder_is_read_in_ranges_until_it_is_deleted() {
    is_read_in_ranges_until_it_is_deleted(&Blobs::new(Scratch::sqlite().folder.path().to_owned()));
}

#[test]
#[ignore = "needs S3"]
fn a_blob_on_s3_is_read_in_ranges_until_it_is_deleted() {
    is_read_in_ranges_until_it_is_deleted(&Blobs::on_s3(&s3_url()).unwrap());
}

#[test]
#[ignore = "needs S3"]
fn a_listing_goes_on_past_its_first_page() {
    let (blobs, keys) =
        (Blobs::on_s3(&s3_url()).unwrap(), Vec::from_iter((0..1_010).map(|it| format!("a/{it:04}"))));
    thread::scope(|scope| {
        for some in keys.chunks(130) {
            scope.spawn(|| some.iter().for_each(|key| blobs.put(key, b"").unwrap()));
        }
    });
    assert!(blobs.keys().unwrap() == keys);
}

#[test]
#[ignore = "needs S3"]
fn a_wrong_key_secret_or_bucket_is_named() {
    let url = s3_url();
    let mistakes = [("s3://", "s3://x", "know the key"), ("@", "x@", "the secret"), ("@", "@x", "bucket")];
    for (right, wrong, words) in mistakes {
        let cause = Blobs::on_s3(&url.replacen(right, wrong, 1)).unwrap().check().unwrap_err().to_string();
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn a_request_is_tried_again_and_an_outage_is_never_taken_for_a_missing_blob() {
    let no_bucket = (404, "<Error><Code>NoSuchBucket</Code><Message>REQUEST</Message></Error>");
    let replies = [(503, ""), (429, ""), (206, "ab"), no_bucket, (403, "<Code>REQUEST</Code>"), (200, "abc")];
    let blobs = stand_in(Vec::from(replies).leak());
    assert_eq!(blobs.read("a", 0..2).unwrap(), b"ab");
    for words in ["no such bucket", "may not", "end of file", "cannot be reached"] {
        let error = blobs.read("a", 0..2).unwrap_err();
        let shown = format!("{blobs}: {error}");
        assert!(error.kind() != ErrorKind::NotFound && shown.contains(words), "{shown}");
        assert!(!shown.contains("X-Amz") && !shown.contains("hush"), "{shown}");
    }
}

#[test]
fn a_store_that_hangs_leaves_threads_for_other_work() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(129)
        .enable_time()
        .build()
        .unwrap();
    let (blobs, gate, (began, beginnings)) =
        (Blobs::new("unused".into()), Arc::new(RwLock::new(())), mpsc::channel());
    let closed = gate.write().unwrap();
    for _ in 0..300 {
        let (blobs, gate, began) = (blobs.clone(), gate.clone(), began.clone());
        runtime.spawn(async move { blobs.run(move |_| drop((began.send(()), gate.read()))).await });
    }
    let other_work = async {
        // Tasks run in the order of their spawning, so all have asked for a thread before this one does.
        let last = tokio::spawn(async {
            tokio::task::spawn_blocking(move || beginnings.iter().take(128).count()).await
        });
        last.await.unwrap().unwrap()
    };
    assert_eq!(runtime.block_on(other_work), 128);
    drop(closed);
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
