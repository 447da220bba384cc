use std::sync::Arc;
use std::time::Duration;

use matchlock_client::{Disconnect, Status};
use matchlock_core::{Schema, Seat};
use matchlock_protocol::CloseReason;
use matchlock_room::{Room, Stage};

use crate::rig::{Rig, labels, order};
use crate::yard::{Order, Rules, Yard};

#[test]
fn client_goes_from_connecting_through_greeting_to_playing() {
    let mut rig = Rig::<30>::unsettled(Rules::default(), 100);
    assert_eq!(rig.peers[1].client.status(), Status::Connecting);
    rig.step();
    assert_eq!(rig.peers[1].client.status(), Status::Greeting);
    rig.run(0.2);

    assert_eq!(rig.peers[1].client.status(), Status::Playing);
    let welcome = rig.peers[1].client.welcome().unwrap();
    assert_eq!((welcome.seat, welcome.roster[0].name.as_str()), (Seat(1), "Player 0"));
    assert_eq!((welcome.terms.secret, rig.room.setup().terms().secret), (0, 1));
}

#[test]
fn client_of_another_version_is_told_so() {
    let mut rig = Rig::new(50);
    let other = Arc::new(Schema::of::<Yard<60>>().unwrap());
    rig.peers[0] = rig.connect(0, other, Duration::ZERO);
    rig.run(0.2);

    let Status::Lost(why) = rig.peers[0].client.status() else { panic!("the client is still in") };
    assert!(why.to_string().starts_with("the server runs another version of the game"), "{why}");
}

#[test]
fn silent_link_goes_to_a_bot_and_times_out_after_15_seconds() {
    let mut rig = Rig::new(50);
    rig.peers[0].up.hold();
    rig.peers[0].down.hold();
    rig.run(14.5);
    assert_eq!(rig.peers[0].client.status(), Status::Playing);
    assert!(rig.peers[1].client.welcome().unwrap().roster[0].bot);
    assert_ne!(rig.true_x(0), 0.0);

    rig.run(1.0);
    assert_eq!(rig.peers[0].client.status(), Status::Lost(&Disconnect::Closed(CloseReason::TimedOut)));
    assert_eq!(rig.peers[0].down.release().pop(), Some(CloseReason::TimedOut.to_packet()));
}

#[test]
fn link_that_only_receives_counts_as_silent() {
    let mut rig = Rig::new(50);
    rig.peers[0].up.hold();
    rig.run(4.0);
    assert!(rig.peers[0].client.silence() > Duration::from_millis(3800));
    rig.peers[0].up.release();
    rig.run(0.3);
    assert!(rig.peers[0].client.silence() < Duration::from_millis(100));
}

#[test]
fn seat_of_a_player_who_leaves_goes_to_a_bot_at_once() {
    let mut rig = Rig::new(50);
    rig.peers[0].client.leave();
    rig.run(0.2);
    assert!(rig.peers[1].client.welcome().unwrap().roster[0].bot);
}

#[test]
fn room_closes_once_every_client_has_the_result_and_the_last_world() {
    let mut rig = Rig::new(100);
    rig.peers[1].down.hold();
    rig.once(0, order(Order::End));
    rig.run(2.0);
    assert!(rig.peers[0].client.is_closed());
    assert_eq!(rig.room.stage(), Stage::Finished);

    rig.peers[1].down.release();
    rig.run(2.0);
    assert_eq!(rig.peers[1].client.status(), Status::Finished(rig.room.result().unwrap().1));
    assert_eq!(labels(&rig.received(1)), labels(rig.room.world()));
    assert_eq!(rig.room.stage(), Stage::Closed);
}
