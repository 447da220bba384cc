//! A client stops reading, until every buffer on the way to it is full.

use std::net::TcpStream;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::routing::get;
use matchlock_net::relay::{self, RelayCounters};
use matchlock_protocol::MAX_PACKET;

use crate::rig::{Rig, WAYS, serve};

#[test]
fn a_player_who_stops_reading_holds_up_no_other_and_can_go_on() {
    for way in WAYS {
        let rig = Rig::new();
        let game = rig.open();
        let (mut stalled, mut other) = (rig.join(&game, 0, way), rig.join(&game, 1, way));
        (0..8).for_each(|_| other.plays_on());
        stalled.plays_on();
        assert_eq!(rig.metric("players"), 2);
    }
}

/// A room would back off long before the system's buffers were full, so the test plays the tick thread.
#[test]
fn a_full_websocket_loses_its_oldest_packets_and_holds_up_no_other_on_its_thread() {
    let (rig, counters, (opened, links)) = (Rig::new(), Arc::<RelayCounters>::default(), mpsc::channel());
    let shared = counters.clone();
    let upgrade = async move |upgrade: WebSocketUpgrade| {
        let (link, relay) = relay::link(shared);
        opened.send(link).unwrap();
        upgrade.on_upgrade(|socket| relay.run(socket))
    };
    let address = serve(&rig.runtime, Router::new().route("/", get(upgrade)));
    let open = || {
        let socket = tungstenite::client(format!("ws://{address}/"), TcpStream::connect(address).unwrap());
        (socket.unwrap().0, links.recv().unwrap())
    };
    let ((mut stalled, to_stalled), (mut reader, to_reader)) = (open(), open());

    let mut packet = Vec::new();
    for number in (0..100_000_u32).take_while(|_| counters.overflowed.load(Relaxed) < 100) {
        packet = number.to_le_bytes().repeat(MAX_PACKET / 4);
        for link in [&to_stalled, &to_reader] {
            link.send(&packet);
            link.flush();
        }
        assert_eq!(reader.read().unwrap().into_data(), packet);
    }
    assert_eq!(counters.overflowed.load(Relaxed), 100);
    while stalled.read().unwrap().into_data() != packet {}
}
