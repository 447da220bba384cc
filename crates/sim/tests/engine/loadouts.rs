use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Authority, Loadout, Schema, Seat, Tick};
use matchlock_replay::{Replay, Writer};
use matchlock_room::{Room, Verdict, verify};
use matchlock_sim::{Playground, Simulation};

use crate::rig::Rig;
use crate::yard::{Rules, Yard};

/// With 32 slots, and ids of 32 bytes.
fn largest(seat: usize) -> Loadout {
    let fill = |loadout: Loadout, slot| {
        loadout.with(&format!("{slot:032}"), &format!("{seat:016}{slot:016}"), u32::MAX)
    };
    (0..32).fold(Loadout::new(), fill).picking(&format!("{:032}", 31))
}

#[test]
fn the_largest_loadouts_of_the_most_seats_reach_a_client_and_a_replay() {
    let loadouts: Vec<_> = (0..Seat::LIMIT).map(largest).collect();
    let mut rig = Rig::empty_with(&loadouts);
    let peer = rig.connect(0, rig.schema.clone(), Duration::from_millis(30));
    rig.peers.push(peer);
    rig.peers[0].down.loss = 0.05;
    while rig.peers[0].client.welcome().is_none() {
        assert!(rig.now < Duration::from_secs(8) && !rig.peers[0].client.is_closed());
        rig.step();
    }
    rig.run(2.0);
    assert_eq!(rig.received(0).walkers.len(), Seat::LIMIT);
    assert!(rig.peers[0].client.welcome().unwrap().terms.loadouts == loadouts);

    let (header, plan) = rig.room.replay_header(Vec::new());
    let file = Writer::new(Vec::new(), &header, plan).unwrap().close(None).unwrap();
    assert!(Replay::from_bytes(file).unwrap().header().terms.loadouts == loadouts);
}

#[test]
fn a_seat_has_the_last_item_put_in_each_slot_and_any_other_seat_has_nothing() {
    let loadout = Loadout::new().with("hat", "cap", 2).with("boots", "clogs", 0).with("hat", "crown", 3);
    let rules = Arc::new(Rules { teams: vec![3], ..Rules::default() });
    let game = Playground::<Yard>::new(rules, 1).unwrap().loadout(Seat(1), loadout).unwrap();
    let items = |seat| {
        let items = game.moment().setup().loadout(Seat(seat)).items().iter();
        items.map(|it| format!("{} {} {}", it.slot, it.item, it.level)).collect::<Vec<_>>()
    };
    assert_eq!(items(1), ["hat crown 3", "boots clogs 1"]);
    assert!([0, 2, 200].into_iter().all(|seat| items(seat).is_empty()));
}

#[test]
fn a_loadout_for_a_seat_that_the_match_lacks_is_refused() {
    let simulation = Simulation::<Yard>::new(Arc::new(Rules::default())).loadout(Seat(2), Loadout::new());
    assert_eq!(simulation.run().unwrap_err().to_string(), "seat 2 has a loadout, but the match has 2 seats");
}

#[test]
fn a_replay_verifies_with_the_loadouts_of_its_match() {
    for authority in [Authority::Server, Authority::Lockstep] {
        let simulation = Simulation::<Yard>::new(Arc::new(Rules::default())).authority(authority);
        let simulation = simulation.loadout(Seat(1), Loadout::new().with("hand", "dart", 500));
        let (_, file) = simulation.time_limit(Duration::from_secs(2)).record().unwrap();
        let (mut replay, schema) =
            (Replay::from_bytes(file).unwrap(), Arc::new(Schema::of::<Yard>().unwrap()));
        assert_eq!(verify::<Yard>(schema, &mut replay).unwrap(), Verdict::Same(Tick(210)));
        assert_eq!(replay.world::<Yard>(Tick(150)).unwrap().walker(1).unwrap().throws, 500);
    }
}
