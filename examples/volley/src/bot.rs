//! Of two partners, the nearer goes for the ball. The other covers for one who does not.

use matchlock::{Moment, Seat};

use crate::{Input, Player, Volley, World, side};

pub fn play(World { players, ball, .. }: &World, seat: Seat, moment: &Moment<Volley>) -> Option<Input> {
    let (court, team) = (&moment.content().balance.court, moment.team(seat));
    let me = players.values().find(|player| player.seat == seat)?;
    let partner = players.values().find(|player| player.seat != seat && moment.team(player.seat) == team)?;

    // These numbers hold from one touch to the next, so a bot keeps to its plan and to its mistake.
    let mut whim = moment.setup().random(u32::from(ball.rally) << 16 | u32::from(ball.touches), "bot");
    let is_set = ball.toucher.is_some_and(|toucher| moment.team(toucher) == team);
    let spikes = is_set && whim.chance(0.5);
    let (seconds, x) = ball.falls_to(if spikes { court.net_height + 1.2 } else { 1.5 }, moment);
    // A fast ball is harder to judge.
    let x = x + whim.between(-1.0..1.0) * (0.3 + 0.12 * ball.velocity.x.abs());

    let distance = |player: &Player| (x - player.position.x).abs();
    let is_nearer = (distance(me), seat) < (distance(partner), partner.seat);
    let is_left_to_me = distance(partner) > 0.5 && f32::from(partner.run) * (x - partner.position.x) <= 0.0;
    let is_mine = x * side(team) > 0.0 && (is_nearer || is_left_to_me);
    let goal = if is_mine { x } else { Player::home(seat, moment.setup()) };
    let way = goal - me.position.x;
    Some(Input {
        run: i8::from(way > 0.25) - i8::from(way < -0.25),
        jump: is_mine && spikes && seconds < 0.35,
        dive: is_mine && seconds < 0.3 && way.abs() > 1.5,
    })
}
