//! Who may take a seat.

use matchlock_core::Seat;
use matchlock_net::udp::{UdpTransport, connect_token};
use matchlock_protocol::ticket::{TICKET_LIFETIME, Ticket, TicketKey};
use matchlock_protocol::{CloseReason, Hello};

use crate::rig::{Player, Rig, WAYS, Way, schema, unix_time, until};

#[test]
fn a_ticket_gives_its_own_seat_and_name() {
    let rig = Rig::new();
    for way in WAYS {
        let player = rig.join(&rig.open(), 1, way);
        let welcome = player.client.welcome().unwrap();
        assert_eq!((welcome.seat, welcome.roster[1].name.as_str()), (Seat(1), "Ada"));
    }
}

#[test]
fn forged_expired_and_seatless_tickets_are_refused_and_counted() {
    for way in WAYS {
        let rig = Rig::new();
        let game = rig.open();
        let tickets = [
            rig.ticket(&game, 0).sign(&TicketKey::new([2; 32])),
            Ticket { expires: unix_time().as_secs(), ..rig.ticket(&game, 0) }.sign(&rig.key),
            rig.ticket(&game, 2).sign(&rig.key),
            "let me in".to_owned(),
            String::new(),
        ];
        for ticket in &tickets {
            Player::new(rig.dial(&game, ticket, way)).is_told(CloseReason::Ticket);
        }
        assert_eq!((rig.metric("tickets_refused_total"), rig.metric("players")), (5, 0));
    }
}

#[test]
fn a_ticket_is_good_once_on_any_transport_and_its_holder_plays_on() {
    for first in WAYS {
        let rig = Rig::new();
        let game = rig.open();
        let ticket = rig.ticket(&game, 0);
        let mut holder = rig.show(&game, &ticket, first);
        holder.plays_on();
        for second in WAYS {
            rig.show(&game, &ticket, second).is_told(CloseReason::Ticket);
        }
        holder.plays_on();
    }
}

#[test]
fn a_newer_ticket_takes_the_seat_over_and_an_older_one_cannot() {
    for (first, second) in [(Way::Udp, Way::WebSocket), (Way::WebSocket, Way::Udp), (Way::Udp, Way::Udp)] {
        let rig = Rig::new();
        let game = rig.open();
        let unused = rig.ticket(&game, 0);
        let (mut older, mut newer) = (rig.join(&game, 0, first), rig.join(&game, 0, second));
        older.is_told(CloseReason::Replaced);
        drop(older);
        rig.show(&game, &unused, first).is_told(CloseReason::Ticket);
        newer.plays_on();
    }
}

#[test]
fn a_udp_token_makes_one_link_while_it_is_fresh_and_this_servers() {
    let rig = Rig::new();
    let game = rig.open();
    let token =
        |key, made| connect_token(&rig.ticket(&game, 0).sign(&rig.key), game.placement.udp, key, made);
    let dial = |token: &str| Player::new(Box::new(UdpTransport::connect(token).unwrap()));

    dial(&token(&rig.key, unix_time() - TICKET_LIFETIME)).is_told(CloseReason::Ticket);
    let fresh = token(&rig.key, unix_time());
    dial(&fresh).plays_on();
    dial(&fresh).is_told(CloseReason::Ticket);

    let mut forger = dial(&token(&TicketKey::new([2; 32]), unix_time()));
    until("the forged request to be dropped", || {
        forger.update();
        rig.metric("packets_malformed_total") > 0
    });
    assert!(forger.client.welcome().is_none());
}

#[test]
fn a_client_of_another_version_is_told_which_the_server_runs() {
    let rig = Rig::new();
    let game = rig.open();
    for way in WAYS {
        let mut newer = schema();
        newer.compatibility.version += 1;
        let link = rig.dial(&game, &rig.ticket(&game, 0).sign(&rig.key), way);
        Player::of_version(newer, link).is_told(CloseReason::Version(Hello::new(schema().compatibility)));
    }
}
