use crate::rig::{Rig, throw, walk};
use crate::yard::Rules;

#[test]
fn each_field_reaches_its_audience_alone() {
    let rig = Rig::with(Rules { teams: vec![2, 1], ..Rules::default() }, 50);
    let seen_by = |seat| {
        let world = rig.received(seat);
        let walker = world.walker(0).unwrap();
        (walker.signal, walker.secret, walker.whim, world.steps)
    };
    assert_eq!(seen_by(0), (7, 9, 0.0, 0), "the owner");
    assert_eq!(seen_by(2), (7, 0, 0.0, 0), "a team-mate");
    assert_eq!(seen_by(1), (0, 0, 0.0, 0), "an enemy");
}

#[test]
fn entity_is_hidden_out_of_sight_and_comes_back_as_it_is_now() {
    let mut rig = Rig::with(Rules { sight: Some(5.0), ..Rules::default() }, 100);
    rig.hold(0, walk(-1.0));
    rig.run(2.0);
    assert!(rig.received(1).walker(0).is_none());
    assert!(rig.drawn(1, "walkers", 1, "heading").is_none());

    rig.hold(0, walk(1.0));
    rig.run(2.0);
    rig.hold(0, walk(0.0));
    rig.run(1.0);
    assert!((rig.drawn_x(1, 0) - rig.true_x(0)).abs() < 1e-3);
}

#[test]
fn what_a_hidden_enemy_does_changes_no_byte_of_a_seats_packets() {
    let packets = |act: fn(&mut Rig)| {
        let mut rig = Rig::with(Rules { sight: Some(0.5), ..Rules::default() }, 100);
        rig.run(1.0);
        rig.peers[1].down.hold();
        act(&mut rig);
        rig.run(0.9);
        rig.peers[1].down.release()
    };
    let idle = packets(|_| {});
    assert!(idle.len() > 20);
    assert_eq!(packets(|rig| rig.hold(0, walk(-1.0))), idle);
    assert_eq!(packets(|rig| rig.hold(0, throw())), idle);
}
