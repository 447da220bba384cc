//! Bots at real clients, under both authorities.

use std::time::Duration;

use brawl::{Brawl, Fighter, Gift, MOST_PLAYERS, MOST_SHOTS, Player, Shot, World};
use matchlock::test::{Network, Report, Simulation};
use matchlock::{Authority, Replicate};

use crate::island::SHIPPED;

fn play(authority: Authority, seed: u64, seconds: u64) -> Report {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    let simulation =
        Simulation::<Brawl>::new(SHIPPED.clone()).authority(authority).seed(seed).network(network);
    let report = simulation.check_rollbacks(true).time_limit(Duration::from_secs(seconds)).run().unwrap();
    assert!(report.converged && report.flagged.is_empty(), "seed {seed}: {report}");
    report
}

#[test]
fn under_a_server_those_who_hide_are_not_sent_and_the_own_fighter_is_predicted() {
    // Long enough for the first fights.
    let report = play(Authority::Server, 1, 30);
    assert!(report.hidden > Some(0.02) && report.corrections < 0.05, "{report}");
}

#[test]
fn under_lockstep_every_client_ends_on_the_same_world() {
    for seed in 1..=3 {
        assert_eq!(play(Authority::Lockstep, seed, 10).ticks, 300);
    }
}

/// Under lockstep a client copies and hashes all of it, several times a tick.
#[test]
fn fullest_world_is_within_1900_words() {
    let gifts = usize::from(SHIPPED.rules.gifts.count) * Gift::WORDS;
    let words =
        World::WORDS + MOST_PLAYERS * (Fighter::WORDS + Player::WORDS) + MOST_SHOTS * Shot::WORDS + gifts;
    assert!(words <= 1900, "{words}");
}
