//! Bots at real clients, which run the rules on their part of the world.

use std::time::Duration;

use matchlock::test::{Network, Report, Simulation};
use mechs::Mechs;

use crate::files::Files;

fn play(round_trip_ms: u64) -> Report {
    let network = Network::new().round_trip(Duration::from_millis(round_trip_ms));
    let simulation = Simulation::<Mechs>::new(Files::shipped().load().unwrap());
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
