//! What a client showed, on its way into a replay.

use matchlock_core::{Outcome, Tick};
use matchlock_replay::{Header, Mark, MarkKind, Plan, Sample, Writer};

/// Past this, the rest of the match is left out.
const MAX_BYTES: u64 = 64 << 20;

pub struct Recording {
    pub plan: Plan,
    /// The newest that was written, until the next is filled in.
    pub sample: Sample,
    writer: Option<Writer<Vec<u8>>>,
}

impl Recording {
    pub fn new(header: &Header, plan: Plan) -> Self {
        Self { sample: plan.sample(), writer: Writer::new(Vec::new(), header, plan.clone()).ok(), plan }
    }

    pub fn wants(&self, tick: Tick) -> bool {
        tick > self.sample.tick && self.writer.as_ref().is_some_and(|writer| writer.progress().0 < MAX_BYTES)
    }

    /// Memory takes every write, so only a world that is too large for the format fails, and ends the recording.
    pub fn write(&mut self) {
        self.writer.take_if(|writer| writer.push(&self.sample).is_err());
    }

    pub fn mark(&mut self, kind: MarkKind) {
        self.writer.take_if(|writer| writer.mark(Mark::new(self.sample.tick, kind)).is_err());
    }

    pub fn file(&mut self, outcome: Option<Outcome>) -> Option<Vec<u8>> {
        self.writer.as_mut()?.close_copy(outcome).ok()
    }
}
