use std::time::Duration;

use brawl::content::CELLS;
use brawl::{Brawl, Input};
use matchlock::test::{Network, Simulation};
use matchlock::{Authority, Game, Loadout, Seat};

use crate::island::*;

#[test]
fn a_feather_walks_a_little_further() {
    let walked = |charm| {
        let mut island = Island::wearing(charm, 3);
        island.set_input(ME, EAST);
        island.fast(4.0);
        island.get(ME).position.x
    };
    let gain = walked("feather") / walked("shell");
    assert!((1.03..1.05).contains(&gain), "{gain}");
}

#[test]
fn a_shell_adds_health_at_every_level_and_healing_fills_it() {
    let mut island = Island::wearing("shell", 3);
    assert_eq!((island.get(ME).health, island.get(FOE).health), (212, 200));
    island.edit(ME).xp = 21;
    let mut plots = (0..CELLS).filter_map(|cell| Some((cell, island.content.map.plot(cell)?)));
    let (cell, plot) = plots.find(|(_, plot)| plot.melon).unwrap();
    island.edit(ME).position = plot.position;
    island.world.food.grow(cell);
    island.step();
    assert_eq!((island.get(ME).level, island.get(ME).full_health), (3, 265));
    island.edit(ME).health = 250;
    island.teach(ME, "Mend", 1);
    island.tap(ME, CAST);
    island.fast(5.0);
    assert_eq!((island.get(ME).health, island.wounds(ME)), (265, 0));
}

#[test]
fn a_clover_starts_with_xp_and_with_the_level_and_choice_that_it_earns() {
    let (small, mut large) = (Island::wearing("clover", 1).get(ME), Island::wearing("clover", 3));
    assert_eq!((small.xp, small.level, small.offer.count), (3, 1, 0));
    let me = large.get(ME);
    assert_eq!((me.xp, me.level, me.health, large.world.player(ME).unwrap().xp), (10, 2, 225, 10));
    large.tap(ME, Input { choose: Some(0), ..STILL });
    assert_eq!((large.get(ME).skills[0].rank, large.get(ME).offer.owed), (1, 0));
}

#[test]
fn an_unknown_charm_does_nothing_and_too_high_a_level_counts_as_the_highest() {
    assert_eq!(Island::wearing("horseshoe", 1).get(ME), Island::new(-20.0).get(ME));
    assert_eq!(Island::wearing("shell", u32::MAX).get(ME), Island::wearing("shell", 3).get(ME));
    assert!(["feather", "shell", "clover"].iter().all(|charm| Brawl::can_equip(&SHIPPED, "charm", charm)));
    assert!(!Brawl::can_equip(&SHIPPED, "charm", "horseshoe") && !Brawl::can_equip(&SHIPPED, "hat", "shell"));
}

#[test]
fn every_client_knows_every_charm() {
    for authority in [Authority::Lockstep, Authority::Server] {
        let network = Network::new().round_trip(Duration::from_millis(100));
        let mut simulation = Simulation::<Brawl>::new(SHIPPED.clone()).authority(authority).network(network);
        for (seat, charm) in (0..20).map(Seat).zip(["feather", "shell", "clover"].iter().cycle()) {
            simulation = simulation.loadout(seat, Loadout::new().with("charm", charm, 3));
        }
        let report = simulation.time_limit(Duration::from_secs(5)).run().unwrap();
        assert!(report.converged && report.flagged.is_empty(), "{report}");
        assert!(authority == Authority::Lockstep || report.corrections < 0.05, "{report}");
    }
}
