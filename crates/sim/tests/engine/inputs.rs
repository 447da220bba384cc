use std::time::Duration;

use matchlock_core::Seat;

use crate::rig::{Rig, throw, walk};
use crate::yard::{Rules, SPEED};

fn throws(rig: &Rig) -> u32 {
    rig.room.world().walker(0).unwrap().throws
}

/// The share of seat 0's next ticks that get their own input.
fn on_time<const RATE: u32>(rig: &mut Rig<RATE>, ticks: u32) -> f64 {
    let count = (0..ticks).filter(|_| {
        rig.ticks(1);
        rig.room.was_on_time(Seat(0))
    });
    count.count() as f64 / f64::from(ticks)
}

#[test]
fn inputs_are_on_time_at_the_lowest_and_the_highest_tick_rate() {
    let (mut slow, mut fast) =
        (Rig::<10>::unsettled(Rules::default(), 120), Rig::<128>::unsettled(Rules::default(), 120));
    slow.run(4.0);
    fast.run(4.0);
    assert_eq!((on_time(&mut slow, 100), on_time(&mut fast, 1000)), (1.0, 1.0));
}

#[test]
fn inputs_are_repeated_until_acknowledged() {
    let mut rig = Rig::new(100);
    rig.peers[0].up.loss = 0.2;
    rig.run(10.0);
    assert!(on_time(&mut rig, 600) > 0.99);
}

#[test]
fn press_shorter_than_a_tick_counts_once() {
    let mut rig = Rig::new(50);
    rig.hold(0, throw());
    rig.hold(0, walk(0.0));
    rig.run(1.0);
    assert_eq!(throws(&rig), 1);
}

#[test]
fn lost_release_of_the_trigger_does_not_leave_the_weapon_firing() {
    let mut rig = Rig::new(50);
    rig.hold(0, throw());
    rig.run(1.0);
    rig.peers[0].up.hold();
    rig.hold(0, walk(0.0));
    rig.run(0.4);
    let thrown = throws(&rig);
    rig.run(2.0);
    assert_eq!(throws(&rig), thrown);
}

#[test]
fn client_that_sends_inputs_twice_as_fast_moves_no_faster() {
    let mut rig = Rig::new(50);
    rig.peers[0].speed = 2.0;
    rig.hold(0, walk(1.0));
    rig.run(2.5);
    assert!(rig.true_x(0) > 1.0 && rig.true_x(0) <= 2.5 * f64::from(SPEED), "{}", rig.true_x(0));
}

#[test]
fn client_that_stops_reading_slows_nobody_else() {
    let mut rig = Rig::new(50);
    rig.peers[1].speed = 0.0;
    assert_eq!(on_time(&mut rig, 900), 1.0);
    assert!(rig.room.current_tick().since(rig.peers[0].client.received_tick()) <= 1);
}

#[test]
fn first_input_after_a_reconnect_takes_effect() {
    let mut rig = Rig::new(100);
    rig.peers[0] = rig.connect(0, rig.schema.clone(), Duration::from_millis(150));
    rig.once(0, throw());
    rig.run(1.0);
    assert_eq!(throws(&rig), 1);
}

#[test]
fn clock_drifts_to_a_small_change_of_delay_and_jumps_to_a_large_one() {
    let mut rig = Rig::new(50);
    let ticks_taken = |rig: &mut Rig, seconds| {
        let before = rig.peers[0].client.last_input().unwrap().0;
        rig.run(seconds);
        rig.peers[0].client.last_input().unwrap().0.since(before)
    };
    rig.peers[0].up.delay += Duration::from_millis(80);
    assert!((0..10).all(|_| (15..=17).contains(&ticks_taken(&mut rig, 0.52))));
    assert_eq!(on_time(&mut rig, 60), 1.0);

    rig.peers[0].up.delay += Duration::from_millis(600);
    assert!((0..10).any(|_| ticks_taken(&mut rig, 0.52) > 25));
    rig.run(1.0);
    assert_eq!(on_time(&mut rig, 60), 1.0);
}

#[test]
fn values_from_a_view_are_brought_into_range() {
    let mut rig = Rig::new(50);
    rig.peers[0].client.set_input_values(&[1e300, f64::NAN, 0.0, 0.0]);
    rig.run(0.5);
    let input = &rig.room.inputs()[0];
    assert_eq!((input.walk, input.turn), (1.0, 0.0));
}
