//! Who gets which seat.

use std::time::{Duration, SystemTime};

use matchlock_core::{Schema, Seat};
use matchlock_protocol::admission::{Admission, TicketRequest};
use matchlock_protocol::hosting::{Ending, HostError, MatchEnded};
use matchlock_protocol::ticket::{TICKET_LIFETIME, Ticket, TicketError, TicketKey};

use crate::rig::{Idle, Rig};

fn read(rig: &Rig, admission: &Admission, later: Duration) -> Result<Ticket, TicketError> {
    Ticket::verify(admission.ticket.as_bytes(), &rig.key, SystemTime::UNIX_EPOCH.elapsed().unwrap() + later)
}

#[test]
fn players_within_the_countdown_fill_one_match_and_then_the_next() {
    let rig = Rig::new();
    let seats = [(); 4].map(|()| rig.admission("{}")).map(|admission| (admission.match_id, admission.seat.0));
    let orders = rig.host.orders.lock().unwrap();
    let (first, second) = (orders[0].id, orders[1].id);
    assert_eq!(seats, [(first, 0), (first, 1), (first, 2), (second, 0)]);
    assert_ne!(orders[0].terms.seed, orders[1].terms.seed);
}

#[test]
fn a_player_after_the_countdown_gets_a_new_match() {
    let rig = Rig::with_countdown(Duration::ZERO);
    assert_ne!(rig.admission("").match_id, rig.admission("").match_id);
}

#[test]
fn nobody_gets_an_enemys_seat() {
    let rig = Rig::new();
    assert_eq!([(); 3].map(|()| rig.admission(r#"{"mode": "siege"}"#).seat.0), [0, 1, 0]);
}

#[test]
fn each_mode_has_its_own_match() {
    let rig = Rig::new();
    let (trio, crowd) = (rig.admission(""), rig.admission(r#"{"mode": "crowd"}"#));
    assert_ne!(trio.match_id, crowd.match_id);
    assert_eq!(rig.admission(r#"{"game": "idle", "mode": "trio"}"#).match_id, trio.match_id);
}

#[test]
fn a_match_that_ended_during_its_countdown_gets_no_more_players() {
    let rig = Rig::new();
    let id = rig.admission("").match_id;
    rig.end(MatchEnded { id, ending: Ending::Fault("a bug".to_owned()) });
    assert_ne!(rig.admission("").match_id, id);
}

#[test]
fn a_ticket_is_signed_for_its_match_and_seat_and_soon_expires() {
    let rig = Rig::new();
    let (named, nameless) = (rig.admission(r#"{"name": " <b>Zoë\n  K</b> "}"#), rig.admission(""));
    let ticket = read(&rig, &named, Duration::ZERO).unwrap();
    assert_eq!((ticket.match_id, ticket.seat, &*ticket.name), (named.match_id, Seat(0), "<b>Zoë K</b>"));
    assert_eq!(read(&rig, &nameless, Duration::ZERO).unwrap().name, "Player 2");
    assert_eq!(read(&rig, &named, TICKET_LIFETIME), Err(TicketError::Expired));
}

#[test]
fn an_expired_ticket_gets_its_seat_back_until_the_match_ends() {
    let rig = Rig::new();
    let (_, first) = (rig.admission(""), rig.admission(r#"{"name": "Ada"}"#));
    let old = Ticket { expires: 0, ..read(&rig, &first, Duration::ZERO).unwrap() };
    let request = format!(r#"{{"resume": "{}", "name": "Eve"}}"#, old.sign(&rig.key));

    let new = read(&rig, &rig.admission(&request), Duration::ZERO).unwrap();
    assert_eq!((new.match_id, new.seat, &*new.name), (old.match_id, Seat(1), "Ada"));
    assert!(new.serial > old.serial);
    assert_eq!(rig.admission("").seat, Seat(2));

    let forged = format!(r#"{{"resume": "{}"}}"#, old.sign(&TicketKey::new([2; 32])));
    rig.ask_for_ticket(&forged).is_problem(410, "the match is over");
    rig.end(MatchEnded { id: old.match_id, ending: Ending::Abandoned });
    rig.ask_for_ticket(&request).is_problem(410, "the match is over");
}

#[test]
fn a_request_in_message_pack_is_answered_in_it() {
    let client = Some(Schema::of::<Idle>().unwrap().compatibility);
    let body = rmp_serde::to_vec_named(&TicketRequest { client, ..TicketRequest::default() }).unwrap();
    let answer = Rig::new().send("POST /v1/tickets", &["Content-Type: application/msgpack"], &body);
    assert_eq!(rmp_serde::from_slice::<Admission>(&answer.body).unwrap().websocket, "/socket");
}

#[test]
fn a_refused_request_says_why_and_opens_no_match() {
    let rig = Rig::new();
    let refusals = [
        (r#"{"client": {"version": 9, "schema": 1}}"#, 409, "another version of the game, 1 (schema"),
        (r#"{"game": "chess"}"#, 404, "there is no game `chess`; the games are idle"),
        (r#"{"mode": "solo"}"#, 404, "there is no mode `solo`; the modes are lesson, trio, crowd, siege"),
        (r#"{"mode": "lesson"}"#, 422, "mode `lesson` is local"),
        (r#"{"name": "abcdefghijklmnopqrstuvwxy"}"#, 422, "at most 24 characters"),
        (r#"{"name": "a\u001b[2J"}"#, 422, "U+001B"),
        (r#"{"name": "a\u202eb"}"#, 422, "U+202E"),
        (r#"{"name": 5}"#, 400, "expected a string"),
        ("name=Ada", 400, "not the JSON"),
    ];
    for (body, status, words) in refusals {
        rig.ask_for_ticket(body).is_problem(status, words);
    }
    assert!(rig.host.orders.lock().unwrap().is_empty());
}

#[test]
fn a_full_host_is_named_as_the_cause() {
    let rig = Rig::new();
    *rig.host.trouble.lock().unwrap() = Some(HostError::Full(8));
    rig.ask_for_ticket("").is_problem(503, "at most 8 matches");
}
