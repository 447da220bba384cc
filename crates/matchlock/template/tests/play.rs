use std::sync::Arc;
use std::time::Duration;

use matchlock::test::{Network, Simulation};

use my_game::{Content, Rules};

fn content() -> Arc<Content> {
    matchlock::content::load_dir::<Rules>("content").unwrap().content
}

/// A real server and a real client for each seat, in virtual time.
#[test]
fn bots_finish_a_match_over_a_poor_network() {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    let report = Simulation::<Rules>::new(content()).network(network).check_rollbacks(true).run().unwrap();

    assert!(report.outcome.winner.is_some(), "{report}");
    assert!(report.converged, "{report}");
}
