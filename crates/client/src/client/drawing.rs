//! Frames, at any rate.

use std::time::Duration;

use matchlock_core::{Game, Image};
use matchlock_protocol::Transport;

use super::{Client, Seated};
use crate::journal::Entry;
use crate::mirror::Mirror;
use crate::scene::{EXTRAPOLATION, Scene};
use crate::{Frame, RecentEvent};

impl<G: Game, T: Transport> Client<G, T> {
    /// The picture at this moment, once there is a world. Shots of the inputs that follow are tested against it.
    pub fn frame(&mut self, now: Duration) -> Option<&Frame> {
        let Some(time) = self.look(now) else {
            return self.frame.seat.is_some().then_some(&self.frame);
        };
        let (share, rate) = (self.own_share(now), f64::from(G::TICK_RATE));
        let seated = self.seated.as_ref()?;
        let scene = seated.scene(&self.mirror, time, share);
        let (frame, terms) = (&mut self.frame, &seated.welcome.terms);
        scene.draw(&mut frame.tables, &self.easing, now, &mut self.spare.values);

        let time = if scene.is_whole() { scene.own_time() } else { time };
        let (start, deadline) = (f64::from(terms.start.0), f64::from(terms.deadline.0));
        let acknowledged_in = self.connection.channel.round_trip().map(|time| time.as_secs_f64() * 1000.0);
        frame.tick = time;
        frame.seat = Some(seated.welcome.seat);
        frame.seconds_to_start = (start - scene.own_time()).max(0.0) / rate;
        frame.seconds_left = (deadline - time.max(start)).max(0.0) / rate;
        frame.ping = self.statistics.round_trip_ms.or(acknowledged_in);

        // Events grow older through a stall and after the end, while the world stands.
        let clock = self.clocks.view_time(now);
        frame.events.clear();
        frame.event_values.clear();
        for entry in self.journal.recent(clock) {
            let &Entry { id, time, tick, predicted, .. } = entry;
            frame.events.push(RecentEvent { id, age: (clock - time) / rate, tick, predicted });
            frame.event_values.extend_from_slice(&entry.values);
        }
        Some(frame)
    }

    /// Like [`frame`](Self::frame), for a bot: fills `image` with the world on screen, with the own unit at its
    /// newest tick. Returns the moment drawn.
    pub fn observe(&mut self, now: Duration, image: &mut Image) -> Option<f64> {
        let (time, share) = (self.look(now)?, self.is_predicting().then_some(1.0));
        self.seated.as_ref()?.scene(&self.mirror, time, share).capture(image);
        Some(time)
    }

    /// Whether the picture has reached the match's last tick.
    pub fn has_shown_the_end(&self) -> bool {
        self.result
            .as_ref()
            .is_some_and(|(end, _)| self.clocks.view_time(self.updated_at) >= f64::from(end.0))
    }

    fn look(&mut self, now: Duration) -> Option<f64> {
        let time = self.has_world().then(|| self.drawn_time(now))?;
        self.drawn = Some((time, now));
        Some(time)
    }

    /// The view clock, held within what is known.
    pub(super) fn drawn_time(&self, now: Duration) -> f64 {
        let furthest = match self.end() {
            Some(end) => f64::from(end.0),
            None => f64::from(self.mirror.tick.0) + EXTRAPOLATION * f64::from(G::TICK_RATE),
        };
        self.clocks.view_time(now).min(furthest).max(self.first_tick.0.into())
    }

    /// How far the predicted entities have come from their previous tick to their current one.
    pub(super) fn own_share(&self, now: Duration) -> Option<f64> {
        let tick = self.seated.as_ref().filter(|_| self.is_predicting())?.prediction.predicted.tick;
        Some((self.clocks.input_time(now) - f64::from(tick.0)).clamp(0.0, 1.0))
    }
}

impl<G: Game> Seated<G> {
    pub(super) fn scene<'a>(&'a self, mirror: &'a Mirror, view_time: f64, share: Option<f64>) -> Scene<'a> {
        Scene { mirror, view_time, predicted: share.map(|share| (&self.prediction.predicted, share)) }
    }
}
