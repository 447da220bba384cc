//! Beach volleyball from the side, two against two. The server and every browser run these same rules.
//!
//! Distances are in metres. The foot of the net is at zero, y is up, and the first team plays on the left.

mod ball;
mod bot;
mod content;
mod player;

use matchlock::{Entities, Game, Highlight, Highlights, Mode, Moment, Outcome, Problems};
use matchlock::{Replicate, Seat, Setup, Step, Team, math::Vec2};

pub use crate::{ball::Ball, content::Content, player::Player};

/// Every browser runs the ball and all four players ahead of the server, so that they meet on its screen.
#[derive(Replicate)]
pub struct World {
    #[replicate(predict = all)]
    pub players: Entities<Player>,
    #[replicate(predict = all)]
    pub ball: Ball,
    pub score: [u8; 2],
}

#[derive(Clone, Default, Replicate)]
pub struct Input {
    #[replicate(range = -1..=1)]
    pub run: i8,
    pub jump: bool,
    pub dive: bool,
}

#[derive(Replicate)]
pub enum Event {
    Touch { at: Vec2, spike: bool },
    Point { at: Vec2, team: Team, by: Option<Seat>, spike: bool, touches: u16 },
}

pub struct Volley;

impl Game for Volley {
    const NAME: &'static str = "volley";
    const TICK_RATE: u32 = 60;
    type Content = Content;
    type World = World;
    type Input = Input;
    type Event = Event;

    fn modes(_: &Content) -> Vec<Mode> {
        vec![Mode::new("doubles", [2, 2])]
    }

    fn start(setup: &Setup<Self>) -> World {
        let players = setup.seats().map(|seat| Player::new(seat, setup)).collect();
        World { players, ball: Ball::serve(Team(0), 0, setup.start(), setup), score: [0, 0] }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        world.ball.fly(step);
        for player in world.players.values_mut() {
            player.step(step);
            world.ball.meet(player, step);
        }
        // A browser lets the ball lie, since someone whose input it lacks may have saved it.
        if step.decides() && world.ball.has_landed(step) {
            award_point(world, step);
        }
    }

    fn outcome(world: &World, moment: &Moment<Self>) -> Option<Outcome> {
        let is_over = world.score.contains(&moment.content().balance.goal) || moment.time_is_up();
        let column = |of: fn(&Player) -> u16| world.players.values().map(of);
        is_over.then(|| {
            Outcome::highest(world.score)
                .with_statistic("Points", column(|player| player.points))
                .with_statistic("Touches", column(|player| player.touches))
        })
    }

    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<Input> {
        bot::play(world, seat, moment)
    }

    fn highlights(event: &Event, _: &World, highlights: &mut Highlights<Self>) {
        let Event::Point { at, by: Some(seat), spike, touches, .. } = *event else { return };
        for (name, happened) in [("spike", spike), ("long_rally", touches >= 12)] {
            if happened {
                highlights.add(Highlight::new(name).by(seat).at(at.extend(0.0)));
            }
        }
    }

    fn can_equip(content: &Content, _slot: &str, item: &str) -> bool {
        content.balance.shoes.contains_key(item)
    }

    fn check(content: &Content, problems: &mut Problems) {
        content.check(problems);
    }
}

fn award_point(World { players, ball, score }: &mut World, step: &mut Step<Volley>) {
    let (winner, loser) = if ball.position.x > 0.0 { (Team(0), Team(1)) } else { (Team(1), Team(0)) };
    let by = ball.toucher.filter(|&seat| step.team(seat) == winner);
    if let Some(scorer) = players.values_mut().find(|player| Some(player.seat) == by) {
        scorer.points += 1;
    }
    score[winner.index()] += 1;
    step.emit(Event::Point {
        at: ball.position,
        team: winner,
        by,
        spike: ball.is_spiked,
        touches: ball.touches,
    });
    *ball = Ball::serve(loser, ball.rally + 1, step.tick(), step.setup());
}

/// The sign of x in a team's half.
fn side(team: Team) -> f32 {
    [-1.0, 1.0][team.index()]
}
