use std::f64::consts::{PI, TAU};

use crate::rig::{Rig, walk};
use crate::yard::{Input, SPEED};

#[test]
fn others_move_evenly_between_ticks_under_loss() {
    let mut rig = Rig::new(100);
    rig.peers[1].down.loss = 0.1;
    rig.hold(0, walk(1.0));
    rig.run(8.0);
    let mut last = rig.drawn_x(1, 0);
    for _ in 0..1000 {
        rig.step();
        let x = rig.drawn_x(1, 0);
        let speed = (x - std::mem::replace(&mut last, x)) / 0.004;
        assert!((speed / f64::from(SPEED) - 1.0).abs() < 0.06, "{speed}");
    }
}

#[test]
fn angle_turns_the_shorter_way_across_its_wrap() {
    let mut rig = Rig::new(50);
    rig.hold(0, Input { turn: 6.0, ..Input::default() });
    let (mut last, mut turned) = (0.0, 0.0);
    for _ in 0..500 {
        rig.step();
        let heading = rig.drawn(1, "walkers", 1, "heading").unwrap();
        let turn = (heading - std::mem::replace(&mut last, heading) + PI).rem_euclid(TAU) - PI;
        assert!((-0.01..0.04).contains(&turn), "{turn}");
        turned += turn;
    }
    assert!(turned > 10.0);
}

#[test]
fn extrapolation_stops_after_a_tenth_of_a_second() {
    let mut rig = Rig::new(50);
    rig.hold(0, walk(1.0));
    rig.run(1.0);
    rig.peers[1].down.hold();
    rig.run(1.0);
    let known = f64::from(rig.received(1).walker(0).unwrap().position.x);
    assert!((rig.drawn_x(1, 0) - known - 0.1 * f64::from(SPEED)).abs() < 0.01);
}

#[test]
fn interpolation_delay_follows_the_link() {
    let mut rig = Rig::new(100);
    let delay = |rig: &mut Rig| {
        let samples = (0..500).map(|_| {
            rig.step();
            rig.peers[1].client.statistics().interpolation_ms
        });
        samples.sum::<f64>() / 500.0
    };
    let calm = delay(&mut rig);
    rig.peers[1].down.loss = 0.2;
    rig.run(10.0);
    assert!(delay(&mut rig) > calm + 25.0);
    rig.peers[1].down.loss = 0.0;
    rig.run(12.0);
    assert!(delay(&mut rig) < calm + 5.0);
}

#[test]
fn ping_leaves_out_the_wait_for_a_tick() {
    let mut rig = Rig::new(120);
    rig.run(2.0);
    let ping = rig.peers[0].client.statistics().round_trip_ms.unwrap();
    assert!((120.0..128.0).contains(&ping), "{ping}");
}
