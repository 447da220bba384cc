//! Turns the controls into one input for each tick.

use std::time::Duration;

use matchlock_core::{Authority, Game, Setup, Tick};
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::lockstep::Position;
use matchlock_protocol::{MAX_PACKET, Transport};

use super::{Client, Seated};
use crate::inputs::Departure;
use crate::lockstep::Lockstep;
use crate::prediction::{HORIZON_SECONDS, Prediction, Run};

/// What the reliable stream may take of a packet. The rest still holds the largest input.
const STREAM_BYTES: usize = 280;

/// Likewise under lockstep, in which checkpoints go on it.
const UPLOAD_BYTES: usize = 780;

/// A frame older than this is no longer what the player is aiming by.
const STALE_FRAME: Duration = Duration::from_millis(250);

impl<G: Game, T: Transport> Client<G, T> {
    /// The tick that the controls would go to, if they were set now.
    pub fn next_input_tick(&self, now: Duration) -> Tick {
        self.due_tick(now).max(self.inputs.newest().map_or(Tick(0), |newest| newest + 1))
    }

    /// Whether an update at this moment would take an input from the controls.
    pub fn is_input_due(&self, now: Duration) -> bool {
        self.takes_inputs(now) && Some(self.due_tick(now)) > self.inputs.newest()
    }

    /// Under lockstep, a client that is far behind leaves its seat to the bot.
    fn takes_inputs(&self, now: Duration) -> bool {
        let is_behind = |lockstep: &Lockstep<G>| {
            self.due_tick(now).since(lockstep.frame.tick) > HORIZON_SECONDS * G::TICK_RATE
        };
        self.has_world() && self.end().is_none() && !self.lockstep.as_deref().is_some_and(is_behind)
    }

    /// Under quorum, the next tick for which its bots need inputs.
    fn next_bot_tick(&self) -> Option<Tick> {
        self.seated.as_ref()?.juror.as_ref()?.next_tick().filter(|_| self.has_world() && self.end().is_none())
    }

    fn due_tick(&self, now: Duration) -> Tick {
        Tick(self.clocks.input_time(now) as u32)
    }

    /// With no input due, the room still needs acknowledgements.
    fn next_acknowledgement(&self) -> Duration {
        let period = Duration::from_secs(1) / G::TICK_RATE;
        self.sent_at + if self.inputs.newest().is_some() { period * 2 } else { period }
    }

    pub(super) fn next_send(&self) -> Duration {
        let next =
            self.inputs.newest().filter(|_| self.takes_inputs(self.updated_at)).map(|newest| newest + 1);
        let next = next.into_iter().chain(self.next_bot_tick()).min();
        next.map_or(Duration::MAX, |tick| self.clocks.input_due(tick)).min(self.next_acknowledgement())
    }

    pub(super) fn send(&mut self, now: Duration) {
        let takes_input = self.inputs.has_controls() && self.is_input_due(now);
        let (due, was_predicting) = (self.due_tick(now), self.is_predicting());
        let drives = self.next_bot_tick().is_some_and(|next| next <= due);
        if !takes_input && !drives && now < self.next_acknowledgement() {
            return;
        }
        // Under quorum a predicted step gives the pose that goes with its input.
        if takes_input {
            self.take_inputs(now);
            if was_predicting { self.predict(due, now) } else { self.reconcile(now) }
        }
        let authority = self.setup().map(Setup::authority).unwrap_or_default();
        let (layout, mut juror) = (self.schema.report(authority), None);
        if let Some(Seated { juror: Some(seated), prediction, .. }) = &mut self.seated {
            if drives {
                seated.drive(due, &prediction.setup);
            }
            juror = Some(seated);
        }

        self.sent_at = now;
        let stream_bytes = if authority == Authority::Lockstep { UPLOAD_BYTES } else { STREAM_BYTES };
        self.connection.send((now, stream_bytes), &mut self.statistics, |out| {
            self.inputs.write(out, layout, MAX_PACKET * 8 - Position::MAX_BITS);
            self.lockstep.iter().for_each(|lockstep| lockstep.position().write(out));
            juror.into_iter().for_each(|juror| juror.write(out, layout));
        });
    }

    fn predict(&mut self, target: Tick, now: Duration) {
        if let Some((prediction, mut run)) = self.prediction_run(now) {
            prediction.advance(target, &mut run);
        }
    }

    /// The seat's prediction, and what its steps read.
    pub(super) fn prediction_run(&mut self, now: Duration) -> Option<(&mut Prediction<G>, Run<'_, G>)> {
        let (lockstep, conduct) = (self.lockstep.as_deref(), &*self.conduct);
        let (mirror, inputs, journal) = (&self.mirror, &mut self.inputs, &mut self.journal);
        let run = Run { mirror, inputs, lockstep, conduct, journal, view_time: self.clocks.view_time(now) };
        Some((&mut self.seated.as_mut()?.prediction, run))
    }

    fn take_inputs(&mut self, now: Duration) {
        let (due, offset) = (self.due_tick(now), self.clocks.input_offset(now));
        let first = self.inputs.first_missing(due);
        let aimed = self.aimed.filter(|&(_, at)| now < at + STALE_FRAME);
        let seen = aimed.map_or_else(|| self.drawn_time(now), |(time, _)| time);
        for tick in (first.0..=due.0).map(Tick) {
            // Lockstep never rewinds.
            let lag =
                ViewLag::from_ticks(if self.lockstep.is_some() { 0.0 } else { f64::from(tick.0) - seen });
            self.inputs.take(tick, lag, Departure { at: now, offset });
        }
    }
}
