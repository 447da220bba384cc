//! The addresses that a ticket names, and those that a proxy forwards.

use matchlock_backend::{Front, PublicHost};

use crate::rig::Rig;

fn webtransport_url(rig: &Rig, headers: &[&str]) -> String {
    rig.send("POST /v1/tickets", headers, b"").json()["webtransport"]["url"].as_str().unwrap().to_owned()
}

fn behind_a_proxy_at(network: &str) -> Rig {
    Rig::behind(Front { trusted_proxies: vec![network.parse().unwrap()], public_host: None })
}

#[test]
fn webtransport_is_at_the_host_that_the_client_dialled_and_pages_may_go_there() {
    let rig = Rig::new();
    let cases = [
        ("Play.Example.com", "play.example.com"),
        ("192.0.2.7:8080", "192.0.2.7"),
        ("[2001:db8::7]:8080", "[2001:db8::7]"),
        ("localhost:8080", "127.0.0.1"),
        ("not a/host", "127.0.0.1"),
    ];
    for (dialled, host) in cases {
        assert_eq!(
            webtransport_url(&rig, &[&format!("Host: {dialled}")]),
            format!("https://{host}:4001/session")
        );
    }
    let page = rig.get("/", &[]);
    assert!(page.header("content-security-policy").unwrap().ends_with("connect-src 'self' https://*:4001"));
}

#[test]
fn a_public_host_wins_over_what_was_dialled() {
    let public_host = Some(PublicHost { name: "udp.example".to_owned(), address: [192, 0, 2, 7].into() });
    let rig = Rig::behind(Front { public_host, ..Front::default() });
    assert_eq!(webtransport_url(&rig, &["Host: web.example"]), "https://udp.example:4001/session");
}

#[test]
fn a_forwarded_host_is_believed_from_a_trusted_proxy_alone() {
    let url = |rig| webtransport_url(&rig, &["Host: inner.example", "X-Forwarded-Host: outer.example"]);
    assert_eq!(url(behind_a_proxy_at("127.0.0.0/8")), "https://outer.example:4001/session");
    assert_eq!(url(behind_a_proxy_at("10.0.0.0/8")), "https://inner.example:4001/session");
}

#[test]
fn players_have_an_allowance_each_behind_a_trusted_proxy_alone() {
    let is_limited = |rig: &Rig, player: u32| {
        let header = format!("X-Forwarded-For: 192.0.2.{}", player % 200);
        rig.send("POST /v1/tickets", &[&header], br#"{"game": "chess"}"#).status == 429
    };
    let (trusting, wary) = (behind_a_proxy_at("127.0.0.0/8"), behind_a_proxy_at("10.0.0.0/8"));
    assert!((0..20_000).any(|player| is_limited(&wary, player)));
    assert!((0..20_000).any(|_| is_limited(&trusting, 0)));
    assert!(!(1..200).any(|player| is_limited(&trusting, player)));
}
