//! Two against two on a walled pitch. Push the ball over the other team's end line; three goals win.

use matchlock::math::{Vec2, vec2};
use matchlock::{Entities, Game, Highlight, Highlights, Mode, Moment, Outcome, Replicate, Seat, Setup, Step};

/// Half the pitch, in metres. Team 0 attacks towards `+x`.
const PITCH: Vec2 = vec2(20.0, 12.0);
const REACH: f32 = 1.6;

#[derive(Replicate)]
pub struct World {
    #[replicate(predict = owner, alias = "runners")]
    pub players: Entities<Player>,
    #[replicate(predict = all, precision = 0.01)]
    pub ball: Ball,
    pub goals: [u8; 2],
}

#[derive(Replicate)]
pub struct Player {
    #[replicate(owner)]
    pub seat: Seat,
    #[replicate(precision = 0.01)]
    pub position: Vec2,
}

#[derive(Default, Replicate)]
pub struct Ball {
    pub position: Vec2,
    pub velocity: Vec2,
    #[replicate(teleports)]
    pub kick_offs: u8,
}

#[derive(Clone, Replicate)]
pub struct Input {
    #[replicate(precision = 0.05, range = -1.0..=1.0)]
    pub run: Vec2,
}

pub struct Kickabout;

impl Game for Kickabout {
    const NAME: &'static str = "kickabout";
    type Content = ();
    type World = World;
    type Input = Input;
    /// A goal, and where the ball crossed the line.
    type Event = Vec2;

    fn modes(_: &()) -> Vec<Mode> {
        vec![Mode::new("doubles", [2, 2])]
    }

    fn start(setup: &Setup<Self>) -> World {
        let x = |seat| [-8.0, 8.0][setup.team(seat).index()];
        let player =
            |seat| Player { seat, position: vec2(x(seat), setup.random(seat, "place").between(-8.0..8.0)) };
        World { players: setup.seats().map(player).collect(), ball: Ball::default(), goals: [0; 2] }
    }

    fn step(World { players, ball, goals }: &mut World, step: &mut Step<Self>) {
        for Player { seat, position } in players.values_mut() {
            let Some(input) = step.input(*seat) else { continue };
            *position = (*position + input.run.clamp_length_max(1.0) * 9.0 * step.dt()).clamp(-PITCH, PITCH);
            if position.distance(ball.position) < REACH {
                ball.velocity = (ball.position - *position).normalize_or(Vec2::Y) * 18.0;
            }
        }
        ball.position += ball.velocity * step.dt();
        ball.velocity = ball.velocity.move_towards(Vec2::ZERO, 12.0 * step.dt());
        if ball.position.y.abs() > PITCH.y - REACH {
            ball.velocity.y = -(ball.velocity.y.abs() + 1.0).copysign(ball.position.y);
        }
        if step.decides() && ball.position.x.abs() > PITCH.x - REACH {
            goals[usize::from(ball.position.x < 0.0)] += 1;
            step.emit(ball.position);
            *ball = Ball { kick_offs: ball.kick_offs + 1, ..Ball::default() };
        }
    }

    fn outcome(world: &World, moment: &Moment<Self>) -> Option<Outcome> {
        (world.goals.contains(&3) || moment.time_is_up()).then(|| Outcome::highest(world.goals))
    }

    fn highlights(goal: &Vec2, _: &World, highlights: &mut Highlights<Self>) {
        highlights.add(Highlight::new("goal").at(goal.extend(0.0)));
    }

    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<Input> {
        let me = world.players.values().find(|player| player.seat == seat)?;
        let behind =
            vec2([-1.2, 1.2][moment.team(seat).index()], moment.random(seat, "aim").between(-3.0..3.0));
        Some(Input { run: (world.ball.position + behind - me.position).normalize_or_zero() })
    }
}
