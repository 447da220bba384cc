//! A node that cannot use a service says which, and keeps its passwords to itself.

use super::process::free_port;
use super::release::Release;
use super::site::{APIS, Site};
use crate::terminal::{Finished, Terminal};

const PASSWORD: &str = "hunter2-is-the-password";

fn start(flags: &str) -> Finished {
    let terminal = Terminal::new().with("MATCHLOCK_ADMIN_TOKEN", &format!("admin-{PASSWORD}"));
    let terminal = terminal.with("MATCHLOCK_HOST_TOKEN", &format!("host-{PASSWORD}"));
    let finished = terminal.run(&format!("serve --listen 127.0.0.1:0 {flags}"));
    assert!(finished.output.is_empty() && !finished.errors.contains(PASSWORD), "{}", finished.errors);
    finished
}

#[test]
fn a_wrong_url_is_named_by_its_flag() {
    for (flags, flag) in [
        (format!("--database postgres://me:{PASSWORD}@127.0.0.1:port/games"), "--database"),
        (format!("--database mysql://me:{PASSWORD}@127.0.0.1/games"), "--database"),
        (format!("--bus nats://me:{PASSWORD}@127.0.0.1:port"), "--bus"),
        (format!("--bus amqp://me:{PASSWORD}@127.0.0.1"), "--bus"),
        (format!("--blobs s3://me:{PASSWORD}@replays?endpoint=nowhere"), "--blobs"),
        (format!("--blobs ftp://me:{PASSWORD}@127.0.0.1/replays"), "--blobs"),
        (format!("--role host --backend ftp://me:{PASSWORD}@127.0.0.1"), "--backend"),
        (format!("--role host --backend http://me:{PASSWORD}@127.0.0.1:port"), "--backend"),
    ] {
        start(&flags).failed(2, flag);
    }
}

#[test]
fn a_service_that_cannot_be_reached_is_named_by_its_address() {
    let [closed, other] = [(); 2].map(|()| format!("127.0.0.1:{}", free_port()));
    for flags in [
        format!("--database postgres://me:{PASSWORD}@{closed}/games"),
        format!("--bus nats://me:{PASSWORD}@{closed} --database postgres://me:{PASSWORD}@{other}/games"),
        format!("--blobs s3://me:{PASSWORD}@replays?endpoint=http://{closed}"),
        format!("--role host --backend http://{closed}"),
    ] {
        start(&flags).failed(1, &closed);
    }
}

pub fn a_service_that_refuses_its_password_is_named(site: &mut Site) {
    let right = [site.postgres.url(), site.nats.url(), site.s3.url()];
    for (wrong, scheme) in ["postgres://", "nats://", "s3://"].into_iter().enumerate() {
        let mut urls = right.clone();
        let (user, place) = right[wrong].split_once('@').unwrap();
        urls[wrong] = format!("{}:{PASSWORD}@{place}", user.rsplit_once(':').unwrap().0);
        let [database, bus, blobs] = &urls;
        let call = format!(
            "serve --role api --listen 127.0.0.1:0 --database {database} --bus {bus} --blobs {blobs}"
        );
        let mut node = site.run("refused", Release::Old, &call);
        assert_eq!(site.until("it gave up", |_| node.exit()).code(), Some(1));
        let log = std::fs::read_to_string(site.path("refused.log")).unwrap();
        assert!(log.contains(scheme) && !log.contains(PASSWORD), "{log}");
    }
    start(&format!("--role host --backend {}", site.urls(&APIS))).failed(1, "MATCHLOCK_HOST_TOKEN");
}
