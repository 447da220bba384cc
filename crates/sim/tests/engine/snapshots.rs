use std::collections::BTreeMap;

use matchlock_room::Room;

use crate::rig::{Rig, labels, order, throw, walk};
use crate::yard::{Order, Rules};

/// What seat 1 receives in a second.
fn bytes_a_second(rig: &mut Rig) -> usize {
    let before = rig.peers[1].down.bytes;
    rig.ticks(30);
    rig.peers[1].down.bytes - before
}

#[test]
fn unchanged_state_costs_nothing() {
    let mut small = Rig::with(Rules { crates: 1, ..Rules::default() }, 100);
    let mut large = Rig::with(Rules { crates: 300, ..Rules::default() }, 100);
    assert_eq!(large.received(1).crates.len(), 300);
    assert_eq!(bytes_a_second(&mut large), bytes_a_second(&mut small));
}

#[test]
fn projectile_in_flight_costs_nothing() {
    let [mut rig, mut quiet] = [Rig::new(100), Rig::new(100)];
    rig.once(0, throw());
    quiet.once(0, walk(0.0));
    rig.run(1.0);
    quiet.run(1.0);

    let before = rig.drawn(1, "darts", 1, "flight").unwrap();
    assert_eq!(bytes_a_second(&mut rig), bytes_a_second(&mut quiet));
    assert_eq!(rig.drawn(1, "darts", 1, "flight"), Some(before));
    let z = rig.received(1).darts.values().next().unwrap().flight.position(rig.room.current_tick()).z;
    assert!((55.0..60.0).contains(&z), "{z}");
}

#[test]
fn steady_movement_costs_under_three_bytes_a_tick() {
    let mut rig = Rig::new(100);
    let at_rest = bytes_a_second(&mut rig);
    rig.hold(0, walk(1.0));
    rig.run(1.0);
    assert!(bytes_a_second(&mut rig) - at_rest < 3 * 30);
}

#[test]
fn entity_that_rested_while_the_counters_wrapped_still_changes() {
    let mut rig = Rig::new(20);
    rig.ticks(66_000);
    rig.once(0, order(Order::Label(77)));
    rig.run(0.2);
    assert_eq!(labels(&rig.received(1)), [77, 1, 2]);
    assert_eq!(rig.peers[1].client.statistics().packets_malformed, 0);
}

#[test]
fn newer_of_two_deltas_on_one_baseline_wins_in_either_order() {
    for reversed in [false, true] {
        let mut rig = Rig::new(0);
        rig.hold(0, walk(1.0));
        rig.run(0.5);
        rig.peers[1].down.hold();
        rig.ticks(2);
        let (newer, mut packets) = (rig.true_x(0), rig.peers[1].down.release());
        if reversed {
            packets.reverse();
        }
        packets.iter().for_each(|packet| rig.peers[1].down.inject(packet));
        rig.step();
        assert_eq!(f64::from(rig.received(1).walker(0).unwrap().position.x), newer);
    }
}

#[test]
fn packet_that_was_skipped_is_never_a_baseline() {
    let mut rig = Rig::new(0);
    rig.peers[1].down.hold();
    rig.once(0, order(Order::Replace(50)));
    rig.ticks(8);
    // Only the last is used: the earlier ones, which held the birth, come after it.
    rig.peers[1].down.release().iter().rev().for_each(|packet| rig.peers[1].down.inject(packet));
    rig.step();
    assert!(rig.peers[1].client.statistics().packets_stale >= 7);
    assert_eq!(labels(&rig.received(1)), [0, 1, 2]);

    rig.run(1.0);
    assert_eq!(labels(&rig.received(1)), [1, 2, 50]);
    assert_eq!(rig.peers[1].client.statistics().packets_malformed, 0);
}

#[test]
fn last_change_that_was_lost_arrives_though_later_packets_are_acknowledged() {
    let mut rig = Rig::new(100);
    rig.peers[1].down.hold();
    rig.once(0, order(Order::Label(5)));
    rig.run(0.4);
    rig.peers[1].down.release();
    assert_eq!(labels(&rig.received(1)), [0, 1, 2]);
    rig.run(0.2);
    assert_eq!(labels(&rig.received(1)), [5, 1, 2]);
}

#[test]
fn update_that_outruns_a_spawn_leaves_the_old_entity_untouched() {
    let mut rig = Rig::with(Rules { crates: 1, ..Rules::default() }, 100);
    rig.peers[1].down.hold();
    // The third crate takes the room's slot of the first.
    [Order::Replace(10), Order::Replace(20), Order::Label(21)]
        .into_iter()
        .for_each(|it| rig.once(0, order(it)));
    rig.run(0.2);
    let packets = rig.peers[1].down.release();
    rig.peers[1].down.hold();

    for packet in packets.iter().rev() {
        rig.peers[1].down.inject(packet);
        rig.step();
        for (id, item) in rig.received(1).crates.iter() {
            assert!(matches!((id.number(), item.label), (1, 0) | (3, 21)), "{id:?} has {item:?}");
        }
    }
    rig.peers[1].down.release();
    rig.run(1.0);
    assert_eq!(labels(&rig.received(1)), [21]);
}

#[test]
fn client_that_joins_a_world_of_200_kb_under_loss_converges() {
    let mut rig = Rig::<30>::unsettled(Rules { crates: 4000, ..Rules::default() }, 100);
    (rig.peers[1].down.loss, rig.peers[1].up.loss) = (0.1, 0.1);
    rig.run(20.0);

    assert!(rig.peers[1].down.bytes > 200_000);
    let cargo = |world: &crate::yard::World| world.crates.values().map(|item| item.cargo).collect::<Vec<_>>();
    assert_eq!(cargo(&rig.received(1)), cargo(rig.room.world()));
}

#[test]
fn every_entity_gets_its_turn_when_not_all_fit() {
    let mut rig = Rig::with(Rules { crates: 1000, restless: true, ..Rules::default() }, 100);
    rig.hold(1, walk(1.0));
    rig.run(15.0);

    let (received, world) = (rig.received(1), rig.room.world());
    let ages = world.crates.values().zip(received.crates.values()).map(|(now, then)| now.label - then.label);
    assert_eq!(received.crates.len(), 1000);
    assert!(ages.clone().max() < Some(30));
    assert!(
        ages.clone().take(10).max() < ages.clone().max().map(|oldest| oldest - 1),
        "the favoured ones waited"
    );
    assert!(rig.true_x(1) - f64::from(received.walker(1).unwrap().position.x) < 0.45, "the own unit waited");
}

#[test]
fn stalled_link_is_sent_less_and_then_only_the_present() {
    let mut rig = Rig::new(50);
    rig.hold(0, walk(1.0));
    rig.peers[1].down.hold();
    rig.run(5.0);
    assert!(rig.peers[1].down.release().len() < 30 + 4 * 5 + 2);

    rig.run(0.25);
    assert!(rig.room.current_tick().since(rig.peers[1].client.received_tick()) < 8);
    assert_eq!(rig.room.counters().packets_malformed, 0);
}

#[test]
fn every_snapshot_is_true_through_loss_stalls_fog_and_rests() {
    let mut seen = 0;
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rig = Rig::with(Rules { sight: Some(3.0), ..Rules::default() }, 40 * seed);
        let mut truth = BTreeMap::new();
        for _ in 0..900 {
            if random.u8(..10) == 0 {
                let homewards = (1.0 - rig.true_x(0)).signum() as f32;
                rig.hold(0, walk([0.0, homewards, homewards, -homewards][random.usize(..4)]));
            }
            if random.u8(..45) == 0 {
                let peer = &mut rig.peers[1];
                [peer.up.loss, peer.down.loss] = [(); 2].map(|()| [0.0, 0.0, 0.3, 1.0][random.usize(..4)]);
            }
            rig.ticks(1);
            truth.insert(rig.room.current_tick(), rig.room.world().walker(0).unwrap().position);
            let (received, tick) = (rig.received(1), rig.peers[1].client.received_tick());
            // What is out of sight may linger until its removal arrives.
            let in_sight = truth.get(&tick).filter(|position| (position.x - 1.0).abs() < 2.9);
            if let Some((walker, &position)) = received.walker(0).zip(in_sight) {
                let came_back = truth.range(tick - 30..tick).any(|(_, it)| (it.x - 1.0).abs() >= 2.9);
                assert!(walker.position == position || came_back, "seed {seed}, tick {tick}");
                seen += u32::from(!came_back);
            }
        }
        assert_eq!(rig.peers[1].client.statistics().packets_malformed, 0, "seed {seed}");
    }
    assert!(seen > 600, "only {seen} snapshots were compared");
}
