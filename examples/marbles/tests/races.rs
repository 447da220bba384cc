use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use marbles::{Body, Content, Event, Input, Marbles};
use matchlock::math::{Vec2, Vec3};
use matchlock::test::{Cheat, Network, Playground, Simulation};
use matchlock::{Authority, Seat};

fn content() -> Arc<Content> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
    matchlock::content::load_dir::<Marbles>(&folder).unwrap().content
}

fn race(seconds: u64) -> Simulation<Marbles> {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    Simulation::new(content()).network(network).time_limit(Duration::from_secs(seconds))
}

#[test]
fn bots_finish_a_race_with_rollbacks_and_loss_and_its_replay_verifies() {
    let (report, replay) = race(180).check_rollbacks(true).record().unwrap();
    assert!(report.converged && report.flagged.is_empty() && report.ticks < 120 * 30, "{report}");
    assert!(report.checkpoint_bytes.is_some_and(|bytes| bytes < 64 << 10), "{report}");

    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("race.replay");
    fs::write(&file, replay).unwrap();
    let verified = Command::new(env!("CARGO_BIN_EXE_marbles")).args(["replay", "verify"]).arg(file).output();
    assert!(verified.as_ref().is_ok_and(|it| it.status.success()), "{verified:?}");
}

#[test]
fn a_client_that_lost_everything_rejoins_in_mid_race() {
    let report = race(18).return_at(Duration::from_secs(12)).run().unwrap();
    assert!(report.converged && report.flagged.is_empty() && report.return_ms.is_some(), "{report}");
}

#[test]
fn a_client_that_changes_its_world_is_flagged_alone() {
    let report = race(8).cheat(Cheat::Desync, 1).run().unwrap();
    assert!(report.converged && report.flagged == report.cheaters, "{report}");
}

#[test]
fn the_same_rules_run_on_the_server_alone() {
    let report = race(5).authority(Authority::Server).check_rollbacks(true).run().unwrap();
    assert!(
        report.converged && report.outcome.statistics[0].values.iter().any(|&gates| gates > 1),
        "{report}"
    );
}

#[test]
fn crates_stand_until_a_marble_rolls_into_them() {
    let mut game = Playground::<Marbles>::new(content(), 1).unwrap();
    let homes = &game.moment().content().level().crates.clone();
    let moved = |game: &Playground<Marbles>| {
        game.world
            .crates
            .values()
            .zip(homes)
            .filter(|(it, home)| it.pose.position.distance(**home) > 0.3)
            .count()
    };
    game.run(4.0);
    assert_eq!(moved(&game), 0);
    assert_eq!(game.world.physics.velocity(Body::Crate(5)), Some(Vec3::ZERO), "the top one sleeps");

    game.world.physics.place(Body::Marble(Seat(0)), homes[1] + Vec3::new(-4.0, 0.2, -1.0));
    game.set_input(Seat(0), Input { push: Vec2::new(1.0, 0.3) });
    game.run(2.0);
    assert!(moved(&game) >= 3);
}

#[test]
fn a_marble_that_falls_off_is_put_back() {
    let mut game = Playground::<Marbles>::new(content(), 1).unwrap();
    game.world.physics.place(Body::Marble(Seat(2)), Vec3::ZERO);
    game.run(3.0);
    assert_eq!(game.take_events(), [Event::Fall { seat: Seat(2) }]);
    let marble = game.world.marbles.values().nth(2).unwrap();
    assert!(marble.pose.position.distance(content().level().starts[2]) < 0.5);
}
