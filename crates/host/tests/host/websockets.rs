//! What only a WebSocket's client can get wrong.

use std::io::Write;
use std::net::TcpStream;

use matchlock_protocol::{CloseReason, Hello};
use tungstenite::{Message, WebSocket};

use crate::rig::{Match, Rig, Way, schema, until};

fn open(rig: &Rig, game: &Match) -> WebSocket<TcpStream> {
    let url = format!("ws://{}{}", rig.http, game.placement.websocket);
    tungstenite::client(url, TcpStream::connect(rig.http).unwrap()).unwrap().0
}

fn seated(rig: &Rig, game: &Match) -> WebSocket<TcpStream> {
    let mut socket = open(rig, game);
    socket.send(Message::binary(rig.ticket(game, 1).sign(&rig.key))).unwrap();
    socket.send(Message::binary(Hello::new(schema().compatibility).to_packet())).unwrap();
    assert!(socket.read().unwrap().is_binary());
    socket
}

#[test]
fn a_socket_whose_first_message_is_text_is_refused() {
    let rig = Rig::new();
    let game = rig.open();
    let mut socket = open(&rig, &game);
    socket.send(Message::text(rig.ticket(&game, 0).sign(&rig.key))).unwrap();
    assert_eq!(socket.read().unwrap().into_data(), CloseReason::Ticket.to_packet());
}

#[test]
fn text_is_dropped_and_counted_and_the_link_stays() {
    let rig = Rig::new();
    let mut socket = seated(&rig, &rig.open());
    socket.send(Message::text("hello")).unwrap();
    until("the text to be counted", || rig.metric("packets_malformed_total") == 1);
    assert_eq!(rig.metric("players"), 1);
}

#[test]
fn a_huge_message_or_a_broken_frame_is_counted_and_ends_its_own_link_alone() {
    let claims_a_terabyte = [&[0x82, 0xff][..], &(1_u64 << 40).to_be_bytes(), &[0; 4]].concat();
    let has_no_mask = vec![0x82, 0x01, 0x00];
    for frame in [claims_a_terabyte, has_no_mask] {
        let rig = Rig::new();
        let game = rig.open();
        let (mut other, mut socket) = (rig.join(&game, 0, Way::WebSocket), seated(&rig, &game));
        socket.get_mut().write_all(&frame).unwrap();
        until("the link to end", || rig.metric("players") == 1);
        assert_eq!(rig.metric("packets_malformed_total"), 1);
        other.plays_on();
    }
}

#[test]
fn a_flood_from_a_client_that_never_reads_is_dropped_and_the_others_play_on() {
    let rig = Rig::new();
    let game = rig.open();
    let (mut other, mut socket) = (rig.join(&game, 0, Way::WebSocket), seated(&rig, &game));
    for _ in 0..2_000 {
        socket.write(Message::binary(Hello::new(schema().compatibility).to_packet())).unwrap();
    }
    socket.flush().unwrap();
    until("the excess to be dropped", || rig.metric("packets_over_limit_total") > 0);
    other.plays_on();
}
