//! Pages, bundles and content.

use std::io;

use flate2::read::GzDecoder;
use serde_json::json;

use crate::rig::{CONTENT, PAGE, Rig};

#[test]
fn a_page_comes_zipped_only_to_a_client_that_takes_it_so() {
    let rig = Rig::new();
    let zipped = rig.get("/", &["Accept-Encoding: br, GZip;q=0.5"]);
    assert_eq!(zipped.header("content-encoding"), Some("gzip"));
    assert_eq!(io::read_to_string(GzDecoder::new(&zipped.body[..])).unwrap(), PAGE);
    for headers in [&[][..], &["Accept-Encoding: gzip; q=0"]] {
        let plain = rig.get("/?game=idle", headers);
        assert_eq!((plain.header("content-encoding"), &plain.body[..]), (None, PAGE.as_bytes()));
        assert_eq!(plain.header("content-type"), Some("text/html; charset=utf-8"));
    }
}

#[test]
fn a_page_is_checked_on_each_visit_and_not_sent_twice() {
    let rig = Rig::new();
    let first = rig.get("/", &[]);
    assert_eq!(first.header("cache-control"), Some("no-cache"));
    let second = rig.get("/", &[&format!("If-None-Match: \"other\", {}", first.header("etag").unwrap())]);
    assert_eq!((second.status, second.body.len()), (304, 0));
}

#[test]
fn what_is_named_by_its_contents_is_kept_for_ever() {
    let rig = Rig::new();
    let game = rig.get("/v1/games", &[]).json()["games"][0].take();
    assert_eq!(
        (&game["name"], &game["modes"][1]),
        (
            &json!("idle"),
            &json!({ "name": "trio", "teams": [2, 1], "enemies": 0, "local": false, "authority": "server" })
        )
    );
    assert_eq!(game["content"], rig.admission("").content.to_string());
    let files = [
        (format!("{}/game.wasm", game["bundle"].as_str().unwrap()), "application/wasm", &b"\0asm"[..]),
        (rig.admission("").content.path(), "application/msgpack", CONTENT),
        ("/assets/main-1a2b.js".to_owned(), "text/javascript; charset=utf-8", b"main"),
    ];
    for (path, media_type, bytes) in files {
        let file = rig.get(&path, &[]);
        assert_eq!((file.header("content-type"), &file.body[..]), (Some(media_type), bytes));
        assert!(file.header("cache-control").unwrap().contains("immutable"));
    }
}

#[test]
fn anything_else_is_a_problem() {
    let rig = Rig::new();
    for path in ["/nothing", "/games/idle/0123456789abcdef/game.wasm", "/assets/../index.html", "/v1/%00"] {
        rig.get(path, &[]).is_problem(404, "nothing at this path");
    }
    rig.get("/v1/content/0123", &[]).is_problem(404, "no such content");
    rig.get("/v1/content/%ff", &[]).is_problem(400, "UTF-8");
    rig.send("DELETE /", &[], b"").is_problem(405, "does not take DELETE");
    let wrong_method = rig.get("/v1/tickets", &[]);
    wrong_method.is_problem(405, "does not take GET");
    assert_eq!(wrong_method.header("allow"), Some("POST"));
}

#[test]
fn every_response_has_the_security_headers() {
    let rig = Rig::new();
    for path in ["/", "/v1/games", "/nothing", "/metrics"] {
        let answer = rig.get(path, &[]);
        assert!(answer.header("content-security-policy").unwrap().starts_with("default-src 'self'"));
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
    }
}
