//! The bus, on a real NATS server.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use matchlock_store::{Bus, Unanswered};

const PATIENCE: Duration = Duration::from_secs(600);

fn server() -> String {
    std::env::var("MATCHLOCK_TEST_NATS").expect("set MATCHLOCK_TEST_NATS to the URL of a NATS server")
}

async fn connect(url: &str) -> Result<Bus, String> {
    Bus::connect(&url.parse().unwrap()).await
}

async fn own_bus() -> Bus {
    connect(&format!("{}?prefix=test-{:x}", server(), fastrand::u64(..))).await.unwrap()
}

#[tokio::test]
async fn a_port_that_is_not_nats_is_named_without_the_password() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    let cause = connect(&format!("nats://me:secret@{address}")).await.err().unwrap();
    assert_eq!(cause, format!("cannot connect to the bus at nats://{address}: no NATS server answers there"));
}

#[tokio::test]
#[ignore = "needs NATS"]
async fn a_wrong_password_is_named_as_the_cause_and_not_shown() {
    let cause = connect(&server().replace('@', "wrong@")).await.err().unwrap();
    assert!(cause.ends_with("it refuses the user, password or token") && !cause.contains("wrong"), "{cause}");
}

#[tokio::test]
#[ignore = "needs NATS"]
async fn a_message_stays_under_its_prefix_and_one_too_large_costs_no_other() {
    let (ours, theirs) = (own_bus().await, own_bus().await);
    let (mut our_ear, mut their_ear) =
        (ours.subscribe("a").await.unwrap(), theirs.subscribe("a").await.unwrap());
    ours.publish("a", vec![0; ours.max_payload() + 1]);
    ours.publish("a", b"ours".into());
    assert_eq!(our_ear.next().await.unwrap().payload(), b"ours");
    theirs.publish("a", b"theirs".into());
    assert_eq!(their_ear.next().await.unwrap().payload(), b"theirs");
}

#[tokio::test]
#[ignore = "needs NATS"]
async fn a_request_that_nobody_took_is_told_from_one_that_was_not_answered() {
    let bus = own_bus().await;
    let ask = async |patience| bus.request("echo", b"hello".into(), patience).await;
    assert_eq!(ask(PATIENCE).await.err(), Some(Unanswered::Untaken));

    let mut requests = bus.serve("echo").await.unwrap();
    let answer = async {
        let request = requests.next().await.unwrap();
        bus.reply(&request, request.payload().to_ascii_uppercase());
    };
    assert_eq!(tokio::join!(ask(PATIENCE), answer).0.unwrap().payload(), b"HELLO");
    assert_eq!(ask(Duration::from_millis(10)).await.err(), Some(Unanswered::Late));

    requests.drain().await;
    while requests.next().await.is_some() {}
    assert_eq!(ask(PATIENCE).await.err(), Some(Unanswered::Untaken));
}
