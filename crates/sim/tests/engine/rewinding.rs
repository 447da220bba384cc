use crate::bad_packets::Forger;
use crate::rig::{Rig, order, walk};
use crate::yard::{Event, Input, Order};

/// Seat 1 fires at where its screen shows seat 0. Returns whether it hit there, and on the server.
fn shoot(rig: &mut Rig) -> (bool, bool) {
    let beam = Some(rig.drawn_x(1, 0) as f32);
    rig.once(1, Input { beam, ..Input::default() });
    let hit = |event: Option<&Event>| matches!(event, Some(Event::Beam { hit: Some(_) }));
    let on_screen = hit(rig.shown(1).last());
    rig.run(1.013);
    (on_screen, hit(rig.emitted.last()))
}

#[test]
fn shot_hits_a_moving_target_where_the_shooter_saw_it_between_ticks() {
    let mut rig = Rig::new(200);
    rig.hold(0, walk(1.0));
    rig.run(1.0);
    assert!(rig.true_x(0) - rig.drawn_x(1, 0) > 0.5);
    for _ in 0..10 {
        assert_eq!(shoot(&mut rig), (true, true));
    }
}

#[test]
fn rewind_goes_back_at_most_400_ms() {
    let mut rig = Rig::new(500);
    rig.hold(0, walk(1.0));
    rig.run(2.0);
    assert_eq!(shoot(&mut rig), (true, false));
}

#[test]
fn claim_of_an_older_picture_than_the_delay_explains_is_cut() {
    for (claimed, believed) in [(5, true), (10, false)] {
        let mut rig = Rig::new(0);
        rig.hold(1, walk(1.0));
        let mut forger = Forger::take_over(&mut rig);
        let seen = rig.true_x(1) as f32;
        rig.ticks(claimed - 1);
        let next = rig.room.current_tick() + 1;
        forger.send(&mut rig, next, claimed.into(), &[0, 0, 0, 0, 1, seen.to_bits() as i32]);
        rig.ticks(1);
        assert!(matches!(rig.emitted.last(), Some(Event::Beam { hit }) if hit.is_some() == believed));
    }
}

#[test]
fn rewind_never_crosses_a_teleport() {
    let mut rig = Rig::new(200);
    rig.once(0, order(Order::Teleport));
    rig.run(0.05);
    assert_eq!(shoot(&mut rig), (true, false));
    assert_eq!(shoot(&mut rig), (true, true));
}
