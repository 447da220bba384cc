//! What only WebTransport has: certificates, and sessions that come before tickets.

use std::time::Duration;

use matchlock_host::Settings;
use matchlock_protocol::{CloseReason, MAX_PACKET};

use crate::browser::{open_session, show_ticket};
use crate::rig::{Player, Rig, Way, until};

#[test]
fn a_rotation_breaks_neither_a_link_nor_a_ticket_from_before_it() {
    let rig = Rig::with(Settings { certificate_turn: Duration::from_secs(3), ..Settings::default() });
    let game = rig.open();
    let (mut early, before) = (rig.join(&game, 0, Way::WebTransport), game.webtransport());
    until("the next certificate's turn", || {
        early.plays_on();
        rig.open().webtransport().certificate_hashes != before.certificate_hashes
    });
    rig.join(&game, 1, Way::WebTransport);
    early.plays_on();

    let mut retired = before;
    retired.certificate_hashes.truncate(1);
    assert!(rig.runtime.block_on(open_session(&retired)).is_err());
}

#[test]
fn a_farewell_is_repeated_in_datagrams_that_could_hold_a_full_packet() {
    let rig = Rig::new();
    let place = rig.open().webtransport();
    rig.runtime.block_on(async {
        let session = open_session(&place).await.unwrap();
        show_ticket(&session, "let me in").await;
        for _ in 0..2 {
            assert_eq!(session.receive_datagram().await.unwrap().payload(), CloseReason::Ticket.to_packet());
        }
        assert!(session.max_datagram_size() >= Some(MAX_PACKET));
        session.closed().await;
    });
}

#[test]
fn an_overlong_ticket_and_a_wrong_path_are_refused() {
    let rig = Rig::new();
    let mut game = rig.open();
    Player::new(rig.dial(&game, &"a".repeat(100_000), Way::WebTransport)).is_told(CloseReason::Ticket);
    game.placement.webtransport.as_mut().unwrap().path.push('9');
    rig.show(&game, &rig.ticket(&game, 0), Way::WebTransport).is_told(CloseReason::Ticket);
}

#[test]
fn strangers_are_limited_in_number_and_time_and_leave_websocket_free() {
    let rig = Rig::with(Settings { strangers: 2, ..Settings::default() });
    let game = rig.open();
    let (mut seated, place) = (rig.join(&game, 0, Way::WebTransport), game.webtransport());
    let open = || rig.runtime.block_on(open_session(&place));
    let _silent = [open().unwrap(), open().unwrap()];
    assert!(open().is_err());

    rig.join(&game, 1, Way::WebSocket);
    until("the silent to be sent away", || {
        seated.plays_on();
        open().is_ok()
    });
}
