use std::sync::Arc;
use std::time::Duration;

use kickabout::Kickabout;
use matchlock::math::vec2;
use matchlock::test::{Network, Playground, Simulation};

#[test]
fn bots_play_to_three_goals_over_a_poor_network() {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    let report =
        Simulation::<Kickabout>::new(Arc::new(())).network(network).check_rollbacks(true).run().unwrap();

    assert!(report.outcome.winner.is_some() && report.ticks < 600 * 30, "{report}");
    assert!(report.converged, "{report}");
}

#[test]
fn the_rules_take_under_a_hundred_lines() {
    assert!(include_str!("../src/lib.rs").lines().count() < 100);
}

#[test]
fn ball_over_the_far_line_is_a_goal() {
    let mut game = Playground::<Kickabout>::new(().into(), 1).unwrap();
    game.world.ball.position = vec2(18.0, 0.0);
    game.world.ball.velocity = vec2(10.0, 0.0);
    game.run(1.0);
    assert_eq!(game.world.goals, [1, 0]);
}
