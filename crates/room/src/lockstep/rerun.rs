//! Runs a lockstep match's inputs, and writes the replay that they give.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Game, Outcome, Schema, Seat, Setup};
use matchlock_protocol::admission::ContentId;
use matchlock_replay::{Header, Mark, Replay, ReplayError, Sample, Writer};
use matchlock_wire::Word;

use crate::server::setup_of;
use crate::{Room, ServerRoom};

pub struct Rerun<G: Game, W> {
    pub room: ServerRoom<G>,
    /// Until it is closed, or has failed.
    writer: Option<Writer<W>>,
    sample: Sample,
    marks: Vec<Mark>,
    /// How many of a log's marks have been copied.
    copied: usize,
}

impl<G: Game, W: Write> Rerun<G, W> {
    /// Without a header, the replay has one with no content.
    pub(super) fn new(schema: Arc<Schema>, setup: Setup<G>, header: Option<Header>, out: W) -> Self {
        let room = ServerRoom::new(schema, setup, ContentId::of(&[]), Duration::ZERO);
        let (bare, plan) = room.replay_header(Vec::new());
        let (sample, writer) = (plan.sample(), Writer::new(out, &header.unwrap_or(bare), plan).ok());
        Self { room, writer, sample, marks: Vec::new(), copied: 0 }
    }

    /// For the match of a log. The error says why the present rules cannot run it.
    pub fn of_log(schema: Arc<Schema>, log: &Replay, out: W) -> Result<Self, String> {
        let setup = setup_of(&schema, log)?;
        Ok(Self::new(schema, setup, Some(Header { is_log: false, ..log.header().clone() }), out))
    }

    /// Runs what a log has gained, up to the result or the first gap. Once the log is closed, so is the replay.
    pub fn follow(&mut self, log: &mut Replay) -> Result<(), ReplayError> {
        self.marks.extend(log.marks().iter().skip(self.copied).cloned());
        self.copied = log.marks().len();
        let plan = log.plan().clone();
        while self.room.result().is_none() {
            let next = self.room.current_tick() + 1;
            match log.sample(next) {
                Ok(sample) => {
                    self.step(|seat| plan.inputs(sample).find(|input| input.0 == seat).map(|input| input.1))
                }
                // A log begins at the countdown's last tick.
                _ if next <= self.room.setup().start() => self.step(|_| None),
                Err(ReplayError::NoTick { .. }) => break,
                Err(error) => return Err(error),
            }
        }
        if log.is_closed() {
            self.close(log.outcome().cloned());
        }
        Ok(self.writer.iter_mut().try_for_each(Writer::flush)?)
    }

    pub(super) fn step<'a>(&mut self, person: impl Fn(Seat) -> Option<&'a [Word]>) {
        self.room.follow(person);
        let Self { room, sample, marks, .. } = self;
        let has_failed = |writer: &mut Writer<W>| {
            room.record(writer.plan(), sample, marks) && writer.push_marked(sample, marks).is_err()
        };
        // Only a world that is too large for the format fails, and the result does not depend on the replay.
        self.writer.take_if(has_failed);
    }

    /// Returns what it was written to, unless that has failed. Without an outcome it takes that of the rules.
    pub fn close(&mut self, outcome: Option<Outcome>) -> Option<W> {
        let mut writer = self.writer.take()?;
        writer.mark_all(self.marks.drain(..)).ok()?;
        writer.close(outcome.or_else(|| self.room.result().map(|(_, outcome)| outcome.clone()))).ok()
    }
}
