//! An API node that stops, and fails no request.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::join_all;
use matchlock_api::accounts::{GetAccount, Rename};
use matchlock_api::cluster::GetCluster;
use matchlock_session::{Error, Server, Session};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::rig::{Refusal, Rig, device};
use crate::scratch::Scratch;

async fn a_request_under_way_is_finished_and_its_connection_told_to_close(rig: Rig) {
    let (node, body) = (rig.another_node().await, br#"{"device_id": "hers"}"#);
    let mut stream = TcpStream::connect(node.server.websocket("/").unwrap().1).await.unwrap();
    let head =
        format!("POST /v1/auth/device HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n").as_bytes()).await.unwrap();
    stream.read_u8().await.unwrap();
    // It leaves an idle connection.
    assert_eq!(node.server.get("/readyz").await.unwrap().status, 200);

    let finish = async {
        let stranger = node.server.clone().with_connections(1);
        while !matches!(stranger.get("/healthz").await, Err(Error::NotSent(_))) {}
        let mut reply = String::new();
        stream.write_all(body).await.unwrap();
        stream.read_to_string(&mut reply).await.unwrap();
        reply
    };
    let ((), reply) = tokio::join!(node.backend.drain(), finish);
    assert!(
        reply.contains("200 OK") && reply.contains("connection: close") && reply.contains("token"),
        "{reply}"
    );

    node.backend.take_leases().await;
    let nodes = rig.admin.ok(GetCluster {}).await.nodes;
    assert_eq!((nodes.len(), nodes.iter().filter(|node| node.draining).count()), (2, 1));
}

async fn sockets_move_to_the_next_node_and_miss_nothing(rig: Rig) {
    let (node, phone) = (rig.another_node().await, rig.player("Ada").await);
    let both = Server::parse(&format!("{},{}", node.server, rig.server())).unwrap();
    let mut ada = Session::start(both, "idle", 3, &device("Ada")).await.unwrap();
    let mut bare = node.reach(&phone).listen().await.0;
    assert_eq!(ada.next_push().await.unwrap().topic, "ready");

    let moving = async {
        while bare.next().await.map_err(|error| Refusal(error).is(503, "draining")).is_ok() {}
        drop(bare);
        phone.ok(Rename { name: "Away".into() }).await;
        while ada.next_push().await.unwrap().topic != "account" {}
    };
    tokio::join!(node.backend.drain(), moving);
    assert_eq!(ada.sockets_opened(), 2);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn in_a_cluster_it_fails_readiness_first_and_no_request_needs_a_second_try() {
    crate::run(Scratch::postgres(), async |mut rig| {
        rig.join_bus().await;
        let node = rig.another_node().await;
        let both = Server::parse(&format!("{},{}", node.server, rig.server())).unwrap();
        let (players, is_drained) = (rig.players(["Ada", "Bob"]).await, Cell::new(false));
        let asking = players.map(async |mut player| {
            player.caller.server = both.starting_at(0);
            while !is_drained.get() {
                player.ok(GetAccount {}).await;
                sleep(Duration::from_millis(20)).await;
            }
        });
        let draining = async {
            let probe = async { node.server.get("/readyz").await.unwrap().status };
            assert_eq!(tokio::join!(biased; node.backend.drain(), probe).1, 503);
            is_drained.set(true);
        };
        tokio::join!(join_all(asking), draining);
    });
}

on_both_databases!(
    a_request_under_way_is_finished_and_its_connection_told_to_close,
    sockets_move_to_the_next_node_and_miss_nothing,
);
