//! Our client, on a network that loses and repeats.

use matchlock_protocol::{CloseReason, LINK_TIMEOUT};

use super::*;

#[test]
fn a_handshake_outlasts_the_loss_of_half_its_datagrams() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (mut rig, mut client) = (Rig::new(), client());
        for now in (0..60).map(|quarter| Duration::from_millis(250) * quarter) {
            let datagram = polled(&mut client, now);
            let answers = if random.bool() { rig.deliver(address(PLAYER), &datagram) } else { Vec::new() };
            for mut answer in answers.into_iter().filter(|_| random.bool()) {
                client.receive(&mut answer);
            }
        }
        assert!(client.is_open());
        assert_eq!(rig.links.len(), 1);
    }
}

#[test]
fn a_client_takes_a_payload_once_and_only_as_it_was_sent() {
    let mut rig = Rig::new();
    let mut client = rig.join(address(PLAYER));
    rig.server.send(rig.links[0], b"a snapshot");
    let genuine = rig.sent().pop().unwrap();
    for place in 0..genuine.len() {
        let mut changed = genuine.clone();
        changed[place] ^= 2;
        assert_eq!(client.receive(&mut changed), None);
        assert_eq!(client.receive(&mut genuine.clone()[..place]), None);
    }
    assert_eq!(client.receive(&mut genuine.clone()), Some(&b"a snapshot"[..]));
    assert_eq!(client.receive(&mut genuine.clone()), None);
}

#[test]
fn a_client_that_hears_nothing_gives_up_and_says_how_far_it_came() {
    let too_late = LINK_TIMEOUT + Duration::from_millis(1);
    let causes = [format!("the host did not answer at UDP {HOST}"), CloseReason::TimedOut.to_string()];
    for (mut client, cause) in [client(), Rig::new().join(address(PLAYER))].into_iter().zip(causes) {
        state(&mut client, Duration::ZERO);
        assert!(!matches!(state(&mut client, LINK_TIMEOUT), TransportState::Closed(_)));
        assert_eq!(state(&mut client, too_late), TransportState::Closed(cause));
    }
}

#[test]
fn a_packet_that_no_datagram_can_hold_is_dropped() {
    assert_eq!(sealed(&mut Rig::new().join(address(PLAYER)), &[0; 2_000]), []);
}
