//! Snapshots and messages, and what they correct.

use std::time::Duration;

use matchlock_core::{Authority, Game, Seat, Setup, Tick};
use matchlock_protocol::message::{Message, Notice, Welcome};
use matchlock_protocol::snapshot::InputReport;
use matchlock_protocol::{Transport, lockstep};
use matchlock_wire::Malformed;

use super::{Client, Seated};
use crate::Disconnect;
use crate::lockstep::Lockstep;
use crate::prediction::Prediction;
use crate::quorum::Juror;

/// Stands in for the round trip until one has been measured.
const FIRST_ROUND_TRIP: Duration = Duration::from_millis(100);

/// The weight of a new sample in the round trip that is shown.
const SMOOTHING: f64 = 0.1;

const OUT_OF_PLACE: Malformed =
    Malformed("it does not belong to this match's authority, or comes before the welcome");
const NO_SUCH_SEAT: Malformed = Malformed("it names a seat that the match does not have");

impl<G: Game, T: Transport> Client<G, T> {
    pub(super) fn receive(&mut self, now: Duration) {
        let (known, mirrored) = (self.heard_tick, self.mirror.tick);
        let (mut snapshots, mut report) = (0, None);
        self.connection.receive(now, &mut self.statistics, |body| {
            let (tick, news) = match &mut self.lockstep {
                _ if lockstep::Header::is_absent(body) => return Ok(()),
                Some(lockstep) => {
                    let header = lockstep::Header::read(body)?;
                    lockstep.log.read_run(body)?;
                    lockstep.newest = header.tick;
                    (header.tick, header.report)
                }
                None => self.mirror.receive(body).map(|header| (header.tick, header.report))?,
            };
            report = news.map(|report| (tick, report)).or(report);
            snapshots += u64::from(tick > self.heard_tick);
            self.heard_tick = self.heard_tick.max(tick);
            Ok(())
        });
        self.statistics.snapshots += snapshots;
        if mirrored == Tick(0) {
            self.first_tick = self.mirror.tick;
        }
        if snapshots > 0 {
            // A burst after a stall counts as one arrival, so that it does not crowd out the usual ones.
            self.clocks.snapshot_arrived(if known == Tick(0) { self.heard_tick - 1 } else { known }, now);
            let round_trip = self.connection.channel.round_trip();
            self.clocks.guess_input_offset(round_trip.unwrap_or(FIRST_ROUND_TRIP), now);
        }
        if let Some((tick, report)) = report {
            self.take_report(tick, report, now);
        }

        while self.connection.channel.pop(&mut self.spare.message) {
            let message = std::mem::take(&mut self.spare.message);
            self.statistics.packets_malformed += u64::from(self.take_message(&message).is_err());
            self.spare.message = message;
        }
        if self.mirror.tick > mirrored {
            self.reconcile(now);
        }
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

    fn take_message(&mut self, message: &[u8]) -> Result<(), Malformed> {
        match Message::parse(message, self.mirror.tick)? {
            Message::Events(mut events) => {
                while let Some(own) = events.read(&self.schema.event, &mut self.spare.words)? {
                    self.journal.hear(
                        &self.schema.event,
                        (events.tick, events.tick.0.into()),
                        &self.spare.words,
                        own,
                    );
                }
            }
            Message::Frames(mut run) => self.lockstep.as_mut().ok_or(OUT_OF_PLACE)?.log.read_run(&mut run)?,
            Message::Docket(docket) => {
                let Some(Seated { juror: Some(juror), prediction, .. }) = &mut self.seated else {
                    return Err(OUT_OF_PLACE);
                };
                let votes = juror.judge(docket, &prediction.setup, &mut *self.conduct)?;
                votes.iter().for_each(|votes| self.connection.say(votes));
            }
            Message::Notice(Notice::Welcome(welcome)) => self.take_seat(welcome)?,
            Message::Notice(Notice::Result(tick, outcome)) => self.result = Some((tick, outcome)),
            Message::Notice(notice) => self.take_notice(notice)?,
        }
        Ok(())
    }

    fn take_notice(&mut self, notice: Notice) -> Result<(), Malformed> {
        let Seated { welcome, prediction, juror } = self.seated.as_mut().ok_or(OUT_OF_PLACE)?;
        match (notice, &mut self.lockstep, juror) {
            (Notice::Occupant(seat, occupant), ..) => {
                *welcome.roster.get_mut(seat.index()).ok_or(NO_SUCH_SEAT)? = occupant
            }
            (Notice::Restart { epoch, checkpoint }, Some(lockstep), _) => {
                let checkpoint = checkpoint.as_ref().map(|(tick, packed)| (*tick, &packed[..]));
                if let Err(halt) = lockstep.restart(epoch, checkpoint, &prediction.setup) {
                    self.connection.end(Disconnect::Halted(halt.to_string()));
                }
            }
            (Notice::Show(tick), Some(lockstep), _) => lockstep.show(tick),
            (Notice::Drive(seats), ..) if seats.iter().any(|seat| seat.index() >= welcome.roster.len()) => {
                return Err(NO_SUCH_SEAT);
            }
            (Notice::Drive(seats), _, Some(juror)) => {
                juror.assign(&seats, self.schema.report(Authority::Quorum))
            }
            (Notice::Overruled(seat), _, Some(juror)) => {
                juror.overrule(seat);
                if seat == welcome.seat {
                    self.inputs.forget_poses();
                }
            }
            _ => return Err(OUT_OF_PLACE),
        }
        Ok(())
    }

    fn take_seat(&mut self, welcome: Welcome) -> Result<(), Malformed> {
        let seats = welcome.terms.teams.len();
        if seats > Seat::LIMIT || welcome.roster.len() != seats || welcome.seat.index() >= seats {
            return Err(Malformed("a welcome's seats do not add up"));
        }
        if welcome.terms.check::<G>(&self.content).is_err() {
            return Err(Malformed("a welcome's seats are not those of one of the game's modes"));
        }
        if self.welcome().is_some_and(|first| first.terms != welcome.terms) {
            return Err(Malformed("a welcome's terms are not those of the one before"));
        }
        let setup = Setup::new(self.content.clone(), welcome.terms.clone());
        if setup.authority() == Authority::Lockstep {
            self.lockstep.get_or_insert_with(|| Box::new(Lockstep::new(self.schema.clone(), &setup)));
        }
        self.inputs.width = self.schema.report(setup.authority()).words();
        let juror = (setup.authority() == Authority::Quorum)
            .then(|| Juror::new(&self.schema))
            .flatten()
            .map(Box::new);
        self.seated =
            Some(Seated { prediction: Prediction::new(&self.schema, setup, welcome.seat), juror, welcome });
        Ok(())
    }

    /// Predicts again from the newest snapshot, and eases whatever that moves.
    pub(super) fn reconcile(&mut self, now: Duration) {
        let Some(newest) = self.inputs.newest().filter(|_| self.is_predicting()) else { return };
        let target = self.end().unwrap_or(newest);
        let Some(Seated { prediction, .. }) = &mut self.seated else { return };
        let before = prediction.predicted.tick;
        std::mem::swap(&mut self.spare.image, &mut prediction.predicted.current);

        self.journal.roll_back(self.mirror.tick, self.connection.channel.is_held_up());
        if let Some((prediction, mut run)) = self.prediction_run(now) {
            prediction.replay(target, &mut run);
        }
        let Some(Seated { prediction: Prediction { predicted: after, .. }, .. }) = &self.seated else {
            return;
        };
        if before > Tick(0) && self.easing.correct(&self.schema, &self.spare.image, &after.current, now) {
            self.statistics.corrections += 1;
        }
    }
}
