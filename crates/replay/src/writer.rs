//! Appends to a replay. Nothing that has been written is ever changed.

use std::io::{self, Write};

use matchlock_core::{Outcome, Tick};

use crate::codec::{ChunkEncoder, MAX_CHUNK_WORDS};
use crate::file::{self, Chunk, Contents, FORMAT, MAX_MARKS, MAX_RECORD, Place, SIGNATURE, kind};
use crate::{Header, Mark, Plan, Sample};

const CHUNK_SECONDS: u32 = 4;

/// Each record goes out in one write. After an error the file is sound up to its last whole record: drop the writer.
pub struct Writer<W> {
    out: W,
    plan: Plan,
    written: u64,
    contents: Contents,
    /// With its first tick and its number of ticks.
    open: Option<(Tick, u16, Box<ChunkEncoder>)>,
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W, header: &Header, plan: Plan) -> io::Result<Self> {
        let start = [&SIGNATURE[..], &FORMAT.to_le_bytes(), &file::record(kind::HEADER, &file::pack(header))]
            .concat();
        out.write_all(&start)?;
        Ok(Self { out, plan, written: start.len() as u64, contents: Contents::default(), open: None })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What it has been written to.
    pub fn output(&self) -> &W {
        &self.out
    }

    /// The bytes written, and the tick after the last that they hold.
    pub fn progress(&self) -> (u64, Tick) {
        (self.written, self.contents.chunks.last().map_or(Tick(0), |chunk| chunk.end()))
    }

    /// Takes a tick that is later than all before it. Ticks may be left out.
    pub fn push(&mut self, sample: &Sample) -> io::Result<()> {
        if self.open.as_ref().is_some_and(|&(first, ticks, _)| first + u32::from(ticks) != sample.tick) {
            self.flush()?;
        }
        if sample.tick < self.progress().1 {
            return Err(io::Error::other("a replay's ticks must rise"));
        }
        let (_, ticks, encoder) =
            self.open.get_or_insert_with(|| (sample.tick, 0, Box::new(ChunkEncoder::new(&self.plan))));
        encoder
            .push(&self.plan, sample)
            .map_err(|_| io::Error::other("the world is too large for a replay"))?;
        *ticks += 1;
        let is_large = encoder.words > MAX_CHUNK_WORDS / 4 || encoder.len() > MAX_RECORD / 4;
        if is_large || u32::from(*ticks) >= CHUNK_SECONDS * self.plan.schema.tick_rate {
            self.flush()?;
        }
        Ok(())
    }

    pub fn mark(&mut self, mark: Mark) -> io::Result<()> {
        if self.contents.marks.len() < MAX_MARKS {
            self.write(kind::MARK, &file::pack(&mark))?;
            self.contents.marks.push(mark);
        }
        Ok(())
    }

    /// Ends the open chunk early.
    pub fn flush(&mut self) -> io::Result<()> {
        let Some((first, ticks, encoder)) = self.open.take() else { return Ok(()) };
        let [events, states] = &encoder.finish();
        let offset = self.write(kind::CHUNK, &Chunk { first, ticks, events, states }.to_body())?;
        self.contents.chunks.push(Place(first, ticks, offset));
        Ok(())
    }

    /// Appends the result, if the match has one, and the index.
    pub fn close(mut self, outcome: Option<Outcome>) -> io::Result<W> {
        self.flush()?;
        if let Some(outcome) = &outcome {
            self.write(kind::RESULT, &file::pack(outcome))?;
        }
        self.contents.outcome = outcome;
        let index = self.write(kind::INDEX, &file::pack(&self.contents))?;
        self.write(kind::END, &index.to_le_bytes())?;
        self.out.flush()?;
        Ok(self.out)
    }

    /// Returns the record's offset.
    fn write(&mut self, kind: u8, body: &[u8]) -> io::Result<u64> {
        let (offset, record) = (self.written, file::record(kind, body));
        self.out.write_all(&record)?;
        self.written += record.len() as u64;
        Ok(offset)
    }
}
