//! Bots at real clients, which run the rules on their part of the world.

use std::time::Duration;

use matchlock::test::{Cheat, Network, Report, Simulation};
use matchlock::{Authority, Game};
use mechs::Mechs;

use crate::arena::SHIPPED;
use crate::files::Files;

fn play(round_trip_ms: u64) -> Report {
    let network = Network::new().round_trip(Duration::from_millis(round_trip_ms));
    let simulation = Simulation::<Mechs>::new(SHIPPED.clone());
    simulation.seed(1).time_limit(Duration::from_secs(90)).network(network).run().unwrap()
}

#[test]
fn at_100_ms_a_client_gets_under_6000_bytes_a_second_and_predicts_its_own_walk() {
    let report = play(100);
    assert!(report.converged, "{report}");
    assert!(report.down_bytes_per_s <= 6000.0, "{report}");
    assert!(report.corrections < 0.005, "{report}");
}

#[test]
fn at_200_ms_a_beam_that_hits_on_the_screen_hits_on_the_server() {
    let report = play(200);
    assert!(report.hits > 100 && report.hit_agreement >= Some(0.99), "{report}");
}

#[test]
fn a_whole_match_is_fair_and_smooth_at_150_ms_with_jitter_and_loss() {
    let network =
        Network::new().round_trip(Duration::from_millis(150)).jitter(Duration::from_millis(15)).loss(0.05);
    let report = Simulation::<Mechs>::new(SHIPPED.clone()).seed(1).network(network).run().unwrap();
    assert!(report.converged && report.inputs_on_time >= 0.99 && report.corrections <= 0.01, "{report}");
    assert!(report.starved_frames.unwrap() <= 0.01 && report.view_lag_ms.unwrap() <= 320.0, "{report}");
    assert!(report.hits >= 500 && report.hit_agreement.unwrap() >= 0.99, "{report}");
    assert!(report.hidden.unwrap() >= 0.3, "{report}");
}

/// Long enough for the sides to meet and fight.
fn survive_mixed_faults(mode: &str, seeds: std::ops::Range<u64>) {
    let mut hits = 0;
    for seed in seeds {
        let simulation = Simulation::<Mechs>::new(SHIPPED.clone()).mode(mode).seed(seed);
        let simulation = simulation.network(Network::mixed(seed)).check_rollbacks(true);
        let report = simulation.time_limit(Duration::from_secs(40)).run().unwrap();
        assert!(report.converged, "seed {seed}: {report}");
        hits += report.hits;
    }
    assert!(hits > 0, "nobody fought");
}

#[test]
fn beacons_leaks_nothing_and_converges_under_mixed_faults() {
    survive_mixed_faults("beacons", 0..16);
}

#[test]
fn waves_leaks_nothing_and_converges_under_mixed_faults() {
    survive_mixed_faults("waves", 16..36);
}

#[test]
fn the_content_can_put_beacons_under_lockstep() {
    let files = Files::shipped().replace("team_size = 6", "team_size = 2\nauthority = 'lockstep'");
    let content = files.load().unwrap();
    assert_eq!(Mechs::modes(&content)[0].authority, Authority::Lockstep);
    let report = Simulation::<Mechs>::new(content).time_limit(Duration::from_secs(30)).run().unwrap();
    assert!(report.converged, "{report}");
}

fn under_quorum(round_trip_ms: u64, loss: f64) -> Simulation<Mechs> {
    let network = Network::new().round_trip(Duration::from_millis(round_trip_ms)).loss(loss);
    Simulation::new(SHIPPED.clone()).mode("quorum").time_limit(Duration::from_secs(60)).network(network)
}

#[test]
fn under_quorum_true_hits_count_at_150_ms_with_loss_and_nobody_is_flagged() {
    let report = under_quorum(150, 0.05).run().unwrap();
    assert!(report.converged && report.flagged.is_empty() && report.corrections < 0.001, "{report}");
    assert!(report.true_hits > Some(200) && report.true_hits_confirmed >= Some(0.99), "{report}");
}

#[test]
fn under_quorum_five_colluders_of_every_kind_gain_nothing_and_are_flagged() {
    let cheats = [(Cheat::Speed(1.5), 1), (Cheat::Forge(1.0), 2), (Cheat::Immortal(1.0), 2)];
    let simulation =
        cheats.into_iter().fold(under_quorum(100, 0.0), |it, (cheat, count)| it.cheat(cheat, count));
    let report = simulation.run().unwrap();
    assert_eq!((report.forged_hits_applied, &report.flagged), (Some(0), &report.cheaters), "{report}");
    assert!(report.true_hits_confirmed >= Some(0.97) && report.speed_gain.unwrap() < 0.1, "{report}");
}
