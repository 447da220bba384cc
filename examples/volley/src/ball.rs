//! The ball's flight, and where a touch sends it.

use matchlock::math::{Vec2, max, vec2};
use matchlock::{Moment, Replicate, Seat, Setup, Step, Team, Tick};

use crate::player::{Player, Stat};
use crate::{Event, Volley, side};

#[derive(Default, Replicate)]
pub struct Ball {
    #[replicate(precision = 0.005)]
    pub position: Vec2,
    #[replicate(precision = 0.001)]
    pub velocity: Vec2,
    /// Counts the serves. When it changes, the ball jumps to its new place and does not slide there.
    #[replicate(teleports)]
    pub rally: u16,
    /// Until then a serve hangs in the air, and a ball that was just touched is out of play.
    pub free_at: Tick,
    pub toucher: Option<Seat>,
    pub touches: u16,
    pub is_spiked: bool,
}

impl Ball {
    pub(crate) fn serve(team: Team, rally: u16, now: Tick, setup: &Setup<Volley>) -> Self {
        let position = vec2(side(team) * setup.content().balance.court.half_width / 2.0, 6.0);
        Self { position, rally, free_at: now + setup.ticks(1.5), ..Self::default() }
    }

    pub(crate) fn fly(&mut self, moment: &Moment<Volley>) {
        let (court, flight) = (&moment.content().balance.court, &moment.content().balance.ball);
        let is_hanging = self.toucher.is_none() && moment.tick() < self.free_at;
        if is_hanging || self.has_landed(moment) {
            return;
        }
        self.velocity.y -= flight.gravity * moment.dt();
        let next = self.position + self.velocity * moment.dt();
        let hits_net = next.x * self.position.x <= 0.0 && next.y < court.net_height + flight.radius / 2.0;
        if hits_net || next.x.abs() > court.half_width {
            self.velocity.x *= -0.3;
        }
        self.position += self.velocity * moment.dt();
    }

    /// A team's first touch sets the ball up by the net, and its second lobs it over. A jump there spikes it.
    pub(crate) fn meet(&mut self, player: &mut Player, step: &mut Step<Volley>) {
        let (court, flight) = (&step.content().balance.court, &step.content().balance.ball);
        let (team, offset) = (step.team(player.seat), self.position - player.hands());
        let from_net = self.position.x * side(team);
        let is_in_play = step.tick() >= self.free_at && from_net > 0.0 && !self.has_landed(step);
        if !is_in_play || offset.length() > player.stat(Stat::Reach, step) {
            return;
        }

        // The further in front of the hands it is met, the deeper it goes.
        let depth = (0.6 - 0.4 * offset.x * side(team)).clamp(0.3, 0.95);
        let over = vec2(-side(team) * depth * court.half_width, 0.0);
        let is_second = self.toucher.is_some_and(|seat| step.team(seat) == team);
        self.is_spiked = player.position.y > 0.0 && self.position.y > court.net_height + from_net / 3.0;
        let (target, seconds) = match (self.is_spiked, is_second) {
            (true, _) => (over, self.position.distance(over) / flight.spike_speed),
            (false, true) => (over, flight.hang_time),
            (false, false) => (vec2(side(team) * 1.8, 1.5), flight.hang_time),
        };
        self.velocity = (target - self.position) / seconds + Vec2::Y * flight.gravity * seconds / 2.0;

        (self.toucher, self.free_at) = (Some(player.seat), step.after(0.25));
        self.touches += 1;
        player.touches += 1;
        step.emit_by(player.seat, Event::Touch { at: self.position, spike: self.is_spiked });
    }

    pub(crate) fn has_landed(&self, moment: &Moment<Volley>) -> bool {
        self.position.y <= moment.content().balance.ball.radius
    }

    /// In how many seconds it falls to this height, and at which x.
    pub(crate) fn falls_to(&self, height: f32, moment: &Moment<Volley>) -> (f32, f32) {
        let (gravity, up) = (moment.content().balance.ball.gravity, self.velocity.y);
        let seconds = (up + max(up * up + 2.0 * gravity * (self.position.y - height), 0.0).sqrt()) / gravity;
        (seconds, self.position.x + self.velocity.x * seconds)
    }
}
