//! `serve` with a certificate.

use std::io::{BufRead, BufReader};

use rcgen::{CertificateParams, KeyPair, date_time_ymd};

use crate::terminal::Terminal;

const SERVE: &str = "serve --listen 127.0.0.1:0 --bots-after 0 --countdown 1 --time-limit 0.2";

/// Writes `NAME.crt` and `NAME.key`, as Notepad would.
fn issue(terminal: &Terminal, name: &str, last_year: i32) {
    let (key, mut terms) =
        (KeyPair::generate().unwrap(), CertificateParams::new(["127.0.0.1".into()]).unwrap());
    terms.not_after = date_time_ymd(last_year, 1, 1);
    for (ending, text) in [("crt", terms.self_signed(&key).unwrap().pem()), ("key", key.serialize_pem())] {
        terminal.write(&format!("{name}.{ending}"), &format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
}

/// Its bots trust only the certificate that is in `site.crt` at this moment.
fn trusting_the_site_of(terminal: &Terminal) -> Terminal {
    let client = Terminal::new().with("SSL_CERT_FILE", "trusted.pem").with("SSL_CERT_DIR", "");
    let certificate = std::fs::read_to_string(terminal.path("site.crt")).unwrap();
    client.write("trusted.pem", certificate.trim_start_matches('\u{feff}'));
    client
}

#[test]
fn bots_play_over_https_and_plain_http_is_told_what_is_wrong() {
    let terminal = Terminal::new();
    issue(&terminal, "site", 3000);
    let server = terminal.serve(&format!("{SERVE} --tls-cert site.crt --tls-key site.key"));
    assert_eq!(server.scheme, "https");
    for transport in ["udp", "websocket"] {
        let call =
            format!("bots --server https://{} --players 2 --transport {transport} --json", server.address);
        assert_eq!(trusting_the_site_of(&terminal).run(&call).json()["results"], 2);
    }
    let (status, problem) = server.get("/", "");
    assert!(status == 400 && problem.contains("begin the URL with https://"), "{problem}");
}

#[test]
fn a_renewed_certificate_is_taken_up_and_a_broken_one_is_not() {
    let terminal = Terminal::new();
    issue(&terminal, "site", 3000);
    let mut server = terminal.serve(&format!("{SERVE} --tls-cert site.crt --tls-key site.key"));
    let call = format!("bots --server https://{} --players 1", server.address);
    let mut log = BufReader::new(server.child.stderr.take().unwrap()).lines();
    let mut logs = |words| assert!(log.any(|line| line.unwrap().contains(words)));

    let old_client = trusting_the_site_of(&terminal);
    terminal.write("site.key", "");
    logs("keeping the certificate that is in use");
    old_client.run(&call).succeeded();

    issue(&terminal, "site", 3000);
    logs("certificate renewed");
    trusting_the_site_of(&terminal).run(&call).succeeded();
    old_client.run(&call).failed(1, "invalid peer certificate");
}

#[test]
fn what_is_wrong_with_the_files_is_named() {
    let terminal = Terminal::new();
    for (name, last_year) in [("site", 3000), ("other", 3000), ("old", 2001)] {
        issue(&terminal, name, last_year);
    }
    terminal.write("cut.crt", "-----BEGIN CERTIFICATE-----\nMIIB");
    terminal.write("locked.key", "-----BEGIN ENCRYPTED PRIVATE KEY-----\n");
    std::fs::write(terminal.path("wide.crt"), b"\xff\xfe-\0-\0").unwrap();
    std::fs::write(terminal.path("site.der"), b"\x30\x82\x01\x0a").unwrap();
    let cases = [
        ("absent.crt", "site.key", "absent.crt: cannot read the file"),
        ("site.key", "site.crt", "swapped?"),
        ("site.crt", "other.key", "other.key: this is not the key of the first certificate in site.crt"),
        ("old.crt", "old.key", "old.crt: the certificate expired on Jan  1 00:00:00 2001"),
        ("cut.crt", "site.key", "cut.crt: the PEM text is cut short"),
        ("wide.crt", "site.key", "wide.crt: the file is UTF-16"),
        ("site.der", "site.key", "convert it to PEM"),
        ("site.crt", "locked.key", "locked.key: the key has a passphrase"),
    ];
    for (chain, key, words) in cases {
        terminal.run(&format!("{SERVE} --tls-cert {chain} --tls-key {key}")).failed(1, words);
    }
    terminal.run(&format!("{SERVE} --tls-cert site.crt")).failed(2, "needs both --tls-cert and --tls-key");
}
