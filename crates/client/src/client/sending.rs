//! Turns the controls into one input for each tick.

use std::time::Duration;

use matchlock_core::{Game, Tick};
use matchlock_protocol::Transport;
use matchlock_protocol::inputs::ViewLag;

use super::Client;
use crate::inputs::Departure;
use crate::prediction::Run;

/// A frame older than this is no longer what the player is aiming by.
const STALE_FRAME: Duration = Duration::from_millis(250);

impl<G: Game, T: Transport> Client<G, T> {
    /// The tick that the controls would go to, if they were set now.
    pub fn next_input_tick(&self, now: Duration) -> Tick {
        self.due_tick(now).max(self.inputs.newest().map_or(Tick(0), |newest| newest + 1))
    }

    /// Whether an update at this moment would take an input from the controls.
    pub fn is_input_due(&self, now: Duration) -> bool {
        self.has_world() && self.result.is_none() && Some(self.due_tick(now)) > self.inputs.newest()
    }

    fn due_tick(&self, now: Duration) -> Tick {
        Tick(self.clocks.input_time(now) as u32)
    }

    /// With no input due, the room still needs acknowledgements.
    fn next_acknowledgement(&self) -> Duration {
        let period = Duration::from_secs(1) / G::TICK_RATE;
        self.sent_at + if self.is_predicting() { period * 2 } else { period }
    }

    pub(super) fn next_send(&self) -> Duration {
        let next = self.inputs.newest().filter(|_| self.result.is_none()).map(|newest| newest + 1);
        next.map_or(Duration::MAX, |tick| self.clocks.input_due(tick)).min(self.next_acknowledgement())
    }

    pub(super) fn send(&mut self, now: Duration) {
        let takes_input = self.inputs.has_controls() && self.is_input_due(now);
        let was_predicting = self.is_predicting();
        if takes_input {
            self.take_inputs(now);
        } else if now < self.next_acknowledgement() {
            return;
        }
        self.sent_at = now;
        self.connection.send(now, &mut self.statistics, |out| self.inputs.write(out, &self.schema.input));

        match &mut self.seated {
            Some(seated) if takes_input && was_predicting => {
                let (target, view_time) =
                    (Tick(self.clocks.input_time(now) as u32), self.clocks.view_time(now));
                let journal = &mut self.journal;
                seated.prediction.advance(
                    target,
                    &mut Run { mirror: &self.mirror, inputs: &self.inputs, journal, view_time },
                );
            }
            _ if takes_input => self.reconcile(now),
            _ => {}
        }
    }

    fn take_inputs(&mut self, now: Duration) {
        let (due, offset) = (self.due_tick(now), self.clocks.input_offset(now));
        let first = self.inputs.first_missing(due);
        let aimed = self.aimed.filter(|&(_, at)| now < at + STALE_FRAME);
        let seen = aimed.map_or_else(|| self.drawn_time(now), |(time, _)| time);
        for tick in (first.0..=due.0).map(Tick) {
            let lag = ViewLag::from_ticks(f64::from(tick.0) - seen);
            self.inputs.take(tick, lag, Departure { at: now, offset });
        }
    }
}
