use matchlock_core::Seat;

use crate::rig::{Rig, throw, walk};
use crate::yard::Event;

#[test]
fn events_arrive_once_and_in_order_under_heavy_loss() {
    let mut rig = Rig::new(100);
    (rig.peers[1].down.loss, rig.peers[1].up.loss) = (0.4, 0.4);
    rig.hold(0, throw());
    rig.run(3.0);
    rig.hold(0, walk(0.0));
    rig.run(3.0);

    assert!(rig.emitted.len() > 80);
    assert_eq!(rig.shown(1), rig.emitted);
}

#[test]
fn own_event_shows_at_once_and_never_again() {
    let mut rig = Rig::new(300);
    rig.once(0, throw());
    let thrown = [Event::Thrown { seat: Seat(0), count: 1 }];
    assert!(rig.emitted.is_empty());

    for _ in 0..40 {
        assert_eq!(rig.shown(0), thrown);
        rig.ticks(1);
    }
    assert_eq!(rig.emitted, thrown);
}

#[test]
fn own_event_that_the_server_ran_late_still_shows_once() {
    let mut rig = Rig::new(100);
    rig.peers[0].up.hold();
    rig.once(0, throw());
    rig.run(0.15);
    rig.peers[0].up.release();
    rig.run(1.0);

    assert_eq!(rig.emitted.len(), 1);
    assert_eq!(rig.shown(0), rig.emitted);
}

#[test]
fn rapid_own_events_each_show_once_under_loss() {
    let mut rig = Rig::new(150);
    (rig.peers[0].down.loss, rig.peers[0].up.loss) = (0.1, 0.1);
    rig.run(5.0);
    rig.hold(0, throw());
    rig.run(4.0);
    rig.hold(0, walk(0.0));
    rig.run(2.0);
    assert_eq!(rig.shown(0), rig.emitted);
}

#[test]
fn event_leaves_the_frame_after_eight_seconds() {
    let mut rig = Rig::new(50);
    rig.once(0, throw());
    rig.run(7.9);
    assert_eq!(rig.shown(1).len(), 1);
    rig.run(0.4);
    assert_eq!(rig.shown(1), []);
}
