use std::sync::Arc;
use std::time::Duration;

use matchlock::math::{max, vec2};
use matchlock::test::{Network, Playground, Simulation};
use matchlock::{Loadout, Seat};
use volley::{Ball, Content, Event, Input, Player, Volley};

const ME: Seat = Seat(0);
const PARTNER: Seat = Seat(2);

fn content() -> Arc<Content> {
    matchlock::content::load_dir::<Volley>("content").unwrap().content
}

fn playground() -> Playground<Volley> {
    Playground::new(content(), 1).unwrap()
}

fn me(game: &Playground<Volley>) -> &Player {
    game.world.players.values().next().unwrap()
}

#[test]
fn a_ball_that_lands_is_the_other_teams_point() {
    let mut game = playground();
    game.world.ball = Ball { position: vec2(8.5, 1.0), ..Ball::default() };
    game.run(1.0);
    assert_eq!(game.world.score, [1, 0]);
}

#[test]
fn a_dive_saves_a_ball_that_a_run_does_not() {
    for dive in [false, true] {
        let mut game = playground();
        game.world.players.values_mut().for_each(|player| player.position.x *= 2.0);
        game.world.ball = Ball { position: vec2(-1.9, 1.2), ..Ball::default() };
        game.set_input(ME, Input { run: 1, dive, ..Input::default() });
        game.run(0.5);
        assert_eq!(me(&game).touches == 1, dive);
        assert_eq!(me(&game).ability.state(&content().abilities), if dive { "cooldown" } else { "ready" });
    }
}

#[test]
fn a_dive_from_a_standstill_goes_towards_the_net_and_is_no_jump() {
    let mut game = playground();
    let start = me(&game).position.x;
    game.set_input(ME, Input { run: 0, jump: true, dive: true });
    game.run(0.2);
    assert!(me(&game).position.x > start + 0.3 && me(&game).position.y < 0.8, "{}", me(&game).position);
}

#[test]
fn springs_jump_higher() {
    let peak = |loadout| {
        let mut game = playground().loadout(ME, loadout).unwrap();
        game.set_input(ME, Input { jump: true, ..Input::default() });
        (0..60).fold(0.0, |peak, _| {
            game.step();
            max(peak, me(&game).position.y)
        })
    };
    assert!(peak(Loadout::new().with("feet", "springs", 1)) > peak(Loadout::new()) + 0.2);
}

#[test]
fn bots_keep_rallies_going_and_finish_a_match() {
    for seed in 0..5 {
        let mut game = Playground::<Volley>::new(content(), seed).unwrap();
        game.add_bots((0..4).map(Seat));
        game.run(590.0);
        let events = game.take_events();
        let count = |is: fn(&Event) -> bool| events.iter().filter(|event| is(event)).count();
        let touches = count(|event| matches!(event, Event::Touch { .. }));
        let points = count(|event| matches!(event, Event::Point { .. }));
        assert!(game.outcome().is_some());
        assert!(touches > 3 * points, "{touches} touches for {points} points");
        assert!(count(|event| matches!(event, Event::Touch { spike: true, .. })) > 0);
    }
}

#[test]
fn a_bot_covers_for_a_partner_who_stands_still() {
    let mut game = playground();
    game.add_bots([PARTNER]);
    game.run(3.0);
    assert_eq!(game.world.ball.toucher, Some(PARTNER));
}

/// A real server and a real client for each seat, in virtual time.
#[test]
fn bots_finish_a_match_over_a_poor_network() {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    let mut content = Arc::into_inner(content()).unwrap();
    content.balance.goal = 1;
    let report =
        Simulation::<Volley>::new(content.into()).network(network).check_rollbacks(true).run().unwrap();
    assert!(report.outcome.winner.is_some() && report.converged, "{report}");
}

#[test]
fn inputs_that_come_late_show_as_corrections() {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.6);
    let report = Simulation::<Volley>::new(content()).network(network).time_limit(Duration::from_secs(10));
    assert!(report.run().unwrap().corrections > 0.0);
}
