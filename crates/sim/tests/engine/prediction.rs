use crate::rig::{Rig, order, throw, walk};
use crate::yard::{Input, Order};

#[test]
fn own_unit_moves_before_the_server_has_heard() {
    let mut rig = Rig::new(300);
    rig.hold(0, walk(1.0));
    rig.run(0.1);
    assert!(rig.drawn_x(0, 0) > 0.3);
    assert_eq!(rig.true_x(0), 0.0);
}

#[test]
fn prediction_is_exact_when_no_input_is_late() {
    let mut rig = Rig::new(200);
    for turn in 0..60_u8 {
        rig.hold(0, Input { walk: f32::from(turn % 7) / 3.0 - 1.0, turn: turn.into(), ..Input::default() });
        rig.run(0.07);
    }
    assert_eq!(rig.peers[0].client.statistics().corrections, 0);
}

#[test]
fn what_everyone_predicts_moves_on_the_next_frame() {
    let mut rig = Rig::new(150);
    rig.once(0, Input { kick: true, ..Input::default() });
    rig.run(1.0 / 60.0);
    assert!(rig.drawn(0, "", 0, "ball").unwrap() > 0.4);
    assert_eq!(rig.room.world().ball, 0.0);
}

#[test]
fn predicted_spawn_is_on_screen_exactly_once_until_the_real_one_takes_over() {
    let mut rig = Rig::new(200);
    rig.once(0, throw());
    let (mut ids, mut last_z) = (Vec::new(), 0.0);
    for _ in 0..200 {
        let peer = &mut rig.peers[0];
        let darts = &peer.client.frame(peer.clock).unwrap().tables[2];
        assert_eq!(darts.ids().len(), 1);
        let z = darts.row(0)[4];
        assert!((0.0..0.3).contains(&(z - last_z)), "the dart jumped from {last_z} to {z}");
        last_z = z;
        ids.push(darts.ids()[0]);
        rig.step();
    }
    ids.dedup();
    assert!(matches!(ids[..], [provisional, 1] if provisional > 1), "{ids:?}");
}

#[test]
fn correction_is_eased_on_screen() {
    let mut rig = Rig::new(100);
    rig.once(0, order(Order::Shove));
    let mut last = 0.0;
    for _ in 0..300 {
        rig.step();
        let x = rig.drawn_x(0, 0);
        assert!((-1e-3..0.1).contains(&(x - last)), "it jumped from {last} to {x}");
        last = x;
    }
    assert!((last - 2.0).abs() < 0.01);
    assert_eq!(rig.peers[0].client.statistics().corrections, 1);
}

#[test]
fn teleport_is_neither_eased_nor_interpolated() {
    let mut rig = Rig::new(100);
    rig.once(0, order(Order::Teleport));
    for _ in 0..150 {
        rig.step();
        assert!([0, 1].into_iter().all(|seat| [0.0, 100.0].contains(&rig.drawn_x(seat, 0))));
    }
    assert_eq!((rig.drawn_x(0, 0), rig.drawn_x(1, 0)), (100.0, 100.0));
}

#[test]
fn own_unit_that_dies_leaves_the_screen_when_it_does_for_the_others() {
    let mut rig = Rig::new(100);
    rig.once(0, order(Order::Vanish));
    let mut frames = [0_u32; 2];
    for _ in 0..100 {
        rig.step();
        (0..2).for_each(|seat| frames[seat] += u32::from(rig.drawn(seat, "walkers", 1, "heading").is_some()));
    }
    assert!(frames[0] < 100 && frames[0].abs_diff(frames[1]) <= 1, "{frames:?}");
}
