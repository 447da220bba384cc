//! What one sender can make a server do. A datagram that is over the limit has cost no decryption.

use super::*;
use crate::udp::budget::{FAILURES, JUNK, LINK_DATAGRAMS};

const STRANGER: &str = "198.51.100.1:1";

fn forged(mut datagram: Vec<u8>) -> Vec<u8> {
    *datagram.last_mut().unwrap() ^= 1;
    datagram
}

fn request() -> Vec<u8> {
    polled(&mut client(), Duration::ZERO)
}

#[test]
fn forged_requests_from_one_source_are_decrypted_only_within_its_budget() {
    let senders: [fn(u16) -> String; 2] =
        [|port| format!("198.51.100.1:{port}"), |host| format!("[2001:db8::{host:x}]:1")];
    for sender in senders {
        let (mut rig, request) = (Rig::new(), forged(request()));
        (0..1_000).for_each(|number| drop(rig.deliver(address(&sender(number)), &request)));
        let counters = rig.server.counters();
        assert_eq!((counters.malformed, counters.over_limit), (FAILURES.into(), (1_000 - FAILURES).into()));

        // One other source in thousands shares the flood's budget.
        assert!([PLAYER, "[2001:db8:0:1::1]:1"].iter().any(|other| rig.join(address(other)).is_open()));
        assert!(!rig.join(address(&sender(1))).is_open());
        rig.server.upkeep(UNIX_TIME);
        assert!(rig.join(address(&sender(1))).is_open());
    }
}

#[test]
fn a_good_request_that_is_repeated_is_answered_only_within_the_budget() {
    let (mut rig, request) = (Rig::new(), request());
    let answers = (0..1_000).flat_map(|_| rig.deliver(address(STRANGER), &request)).count();
    assert_eq!(answers, 1 + usize::from(FAILURES));
}

#[test]
fn a_crowd_with_good_tokens_joins_from_one_address_at_once() {
    let mut rig = Rig::new();
    for port in 0..2 * FAILURES {
        assert!(rig.join(SocketAddr::new(address(PLAYER).ip(), port)).is_open());
    }
}

#[test]
fn a_source_of_junk_is_shunned_until_the_next_upkeep_unless_a_player_is_there() {
    let mut rig = Rig::new();
    rig.join(address(PLAYER));
    for sender in [address(STRANGER), SocketAddr::new(address(PLAYER).ip(), 8)] {
        (0..2 * JUNK).for_each(|_| drop(rig.deliver(sender, b"junk")));
    }
    assert_eq!(rig.server.socket_mut().medium.shunned, [address(STRANGER).into()]);
    rig.server.upkeep(UNIX_TIME);
    assert_eq!(rig.server.socket_mut().medium.shunned, []);
}

#[test]
fn junk_from_a_players_own_address_is_bounded_and_costs_the_player_no_packet() {
    let mut rig = Rig::new();
    let mut client = rig.join(address(PLAYER));
    let replayed = sealed(&mut client, b"an input");
    let far_ahead = [&[0x45, 9, 9, 9, 9][..], &[0; 40]].concat();
    for round in 1..=30 {
        rig.deliver(address(PLAYER), &replayed);
        for junk in [&replayed, &far_ahead].repeat(100) {
            rig.deliver(address(PLAYER), junk);
        }
        rig.deliver(address(PLAYER), &sealed(&mut client, b"an input"));
        assert_eq!(rig.packets.len(), 1 + round);
    }
    let counters = rig.server.counters();
    assert_eq!(counters.malformed + counters.replayed, FAILURES.into());
}

#[test]
fn forgeries_of_a_players_next_datagram_do_not_use_up_its_budget() {
    let mut rig = Rig::new();
    let mut client = rig.join(address(PLAYER));
    let genuine = sealed(&mut client, b"an input");
    (0..2 * LINK_DATAGRAMS).for_each(|_| drop(rig.deliver(address(PLAYER), &forged(genuine.clone()))));
    rig.deliver(address(PLAYER), &genuine);
    assert_eq!(rig.packets.len(), 1);
}

#[test]
fn a_players_flood_of_genuine_datagrams_is_cut_off_until_the_next_upkeep() {
    let mut rig = Rig::new();
    let mut client = rig.join(address(PLAYER));
    for round in 1..=2 {
        (0..3_000).for_each(|_| drop(rig.deliver(address(PLAYER), &sealed(&mut client, b"an input"))));
        assert_eq!(rig.packets.len(), round * usize::from(LINK_DATAGRAMS));
        rig.server.upkeep(UNIX_TIME);
    }
}
