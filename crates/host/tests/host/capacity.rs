//! A host takes no more matches than its cores can hold.

use std::num::NonZeroUsize;
use std::time::Duration;

use matchlock_host::Settings;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::Hosting;

use crate::rig::{Rig, Way, until};

/// How many of a burst of orders get a reservation.
fn reserve_burst(rig: &Rig, orders: u64) -> usize {
    let reserve = |id| rig.runtime.block_on(rig.host.reserve(MatchId(1_000 + id), Duration::MAX));
    (0..orders).flat_map(reserve).count()
}

#[test]
fn an_idle_host_takes_a_part_of_a_burst_unless_it_was_told_its_capacity() {
    let rig = Rig::new();
    let taken = reserve_burst(&rig, 200);
    assert!((1..=32).contains(&taken), "{taken}");
    assert_eq!(rig.metric("matches_refused_total"), 200 - taken as u64);

    let told = Rig::with(Settings { capacity: NonZeroUsize::new(40), ..Settings::default() });
    assert!(reserve_burst(&told, 200) > 32);
}

#[test]
fn a_host_with_a_costly_match_reports_less_room_and_refuses_past_it() {
    let rig = Rig::new();
    let game = rig.open_mode("costly").unwrap();
    let mut player = rig.join(&game, 0, Way::Udp);
    until("the cost to be measured", || {
        player.update();
        rig.runtime.block_on(rig.host.load()).unwrap().capacity < 32
    });
    assert!(reserve_burst(&rig, 200) < 31);
    assert!(rig.metric("matches_refused_total") > 0);
    player.plays_on();
}
