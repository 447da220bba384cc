//! Snapshots and messages, and what they correct.

use std::time::Duration;

use matchlock_core::{Game, Seat, Setup, Tick};
use matchlock_protocol::Transport;
use matchlock_protocol::message::{Message, Notice, Welcome};
use matchlock_protocol::snapshot::InputReport;
use matchlock_wire::Malformed;

use super::{Client, Seated};
use crate::prediction::{Prediction, Run};

/// Stands in for the round trip until one has been measured.
const FIRST_ROUND_TRIP: Duration = Duration::from_millis(100);

/// The weight of a new sample in the round trip that is shown.
const SMOOTHING: f64 = 0.1;

impl<G: Game, T: Transport> Client<G, T> {
    pub(super) fn receive(&mut self, now: Duration) {
        let known = self.mirror.tick;
        let (mut snapshots, mut report) = (0, None);
        self.connection.receive(now, &mut self.statistics, |body| {
            let header = self.mirror.receive(body)?;
            report = header.report.map(|report| (header.tick, report)).or(report);
            snapshots += 1;
            Ok(())
        });
        if snapshots == 0 {
            return;
        }
        self.statistics.snapshots += snapshots;
        if known == Tick(0) {
            self.first_tick = self.mirror.tick;
        }

        // A burst after a stall counts as one arrival, so that it does not crowd out the usual ones.
        self.clocks.snapshot_arrived(known.max(self.first_tick - 1), now);
        let round_trip = self.connection.channel.round_trip();
        self.clocks.guess_input_offset(round_trip.unwrap_or(FIRST_ROUND_TRIP), now);
        if let Some((tick, report)) = report {
            self.take_report(tick, report, now);
        }

        while self.connection.channel.pop(&mut self.spare.message) {
            if self.take_message().is_err() {
                self.statistics.packets_malformed += 1;
            }
        }
        self.reconcile(now);
    }

    /// `tick` is that of the snapshot that carried the report.
    fn take_report(&mut self, tick: Tick, report: InputReport, now: Duration) {
        let Some(departure) = self.inputs.acknowledge(report.newest) else { return };
        let lead = f64::from(report.lead_ms) / 1000.0;
        self.clocks.input_arrived(departure.offset + lead - f64::from(report.shortfall_ms) / 1000.0, now);

        let waited = lead - (f64::from(report.newest.0) - f64::from(tick.0)) / f64::from(G::TICK_RATE);
        let sample = (now.saturating_sub(departure.at).as_secs_f64() - waited).max(0.0) * 1000.0;
        let round_trip = self.statistics.round_trip_ms.get_or_insert(sample);
        *round_trip += (sample - *round_trip) * SMOOTHING;
        self.statistics.input_lead_ms = report.lead_ms;
    }

    fn take_message(&mut self) -> Result<(), Malformed> {
        match Message::parse(&self.spare.message, self.mirror.tick)? {
            Message::Events(mut events) => {
                while let Some(own) = events.read(&self.schema.event, &mut self.spare.words)? {
                    self.journal.hear(&self.schema.event, events.tick, &self.spare.words, own);
                }
            }
            Message::Notice(Notice::Welcome(welcome)) => self.take_seat(welcome)?,
            Message::Notice(Notice::Occupant(seat, occupant)) => {
                let place =
                    self.seated.as_mut().and_then(|seated| seated.welcome.roster.get_mut(seat.index()));
                *place.ok_or(Malformed("it names a seat that the match does not have"))? = occupant;
            }
            Message::Notice(Notice::Result(tick, outcome)) => self.result = Some((tick, outcome)),
        }
        Ok(())
    }

    fn take_seat(&mut self, welcome: Welcome) -> Result<(), Malformed> {
        let seats = welcome.terms.teams.len();
        if seats > Seat::LIMIT || welcome.roster.len() != seats || welcome.seat.index() >= seats {
            return Err(Malformed("a welcome's seats do not add up"));
        }
        let setup = Setup::new(self.content.clone(), welcome.terms.clone());
        self.seated =
            Some(Seated { prediction: Prediction::new(&self.schema, setup, welcome.seat), welcome });
        Ok(())
    }

    /// Predicts again from the newest snapshot, and eases whatever that moves.
    pub(super) fn reconcile(&mut self, now: Duration) {
        let Some(newest) = self.inputs.newest() else { return };
        let Some(Seated { prediction, .. }) = &mut self.seated else { return };
        let target = self.result.as_ref().map_or(newest, |&(end, _)| end);
        let before = prediction.predicted.tick;
        std::mem::swap(&mut self.spare.image, &mut prediction.predicted.current);

        self.journal.roll_back(self.mirror.tick, self.connection.channel.is_held_up());
        let view_time = self.clocks.view_time(now);
        let mut run =
            Run { mirror: &self.mirror, inputs: &self.inputs, journal: &mut self.journal, view_time };
        prediction.replay(target, &mut run);
        let after = &prediction.predicted;
        if before > Tick(0) && self.easing.correct(&self.schema, &self.spare.image, &after.current, now) {
            self.statistics.corrections += 1;
        }
    }
}
