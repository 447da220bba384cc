//! Appends to a replay. Nothing that has been written is ever changed.

use std::io::{self, Write};

use matchlock_core::{Outcome, Terms, Tick};

use crate::codec::{ChunkEncoder, MAX_CHUNK_WORDS};
use crate::file::{self, Chunk, Contents, FORMAT, MAX_MARKS, MAX_RECORD, Place, SIGNATURE, kind};
use crate::{Header, Mark, Plan, Replay, Sample};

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
        let public = Header { terms: Terms { secret: 0, ..header.terms.clone() }, ..header.clone() };
        let start = [
            &SIGNATURE[..],
            &FORMAT.to_le_bytes(),
            &file::record(kind::HEADER, &file::pack(&public)),
            &file::record(kind::SECRET, &header.terms.secret.to_le_bytes()),
        ]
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

    /// Takes a tick, and then the marks that are due by it. A mark follows its tick, so a spectator who is given whole
    /// chunks never has one early.
    pub fn push_marked(&mut self, sample: &Sample, marks: &mut Vec<Mark>) -> io::Result<()> {
        self.push(sample)?;
        self.mark_all(marks.extract_if(.., |mark| mark.tick <= sample.tick))
    }

    pub fn mark_all(&mut self, marks: impl IntoIterator<Item = Mark>) -> io::Result<()> {
        marks.into_iter().try_for_each(|mark| self.mark(mark))
    }

    /// Of a log with this header: writes the replay that was `made` from it, under the log's header and with its marks.
    pub fn complete<Out: Write>(&self, header: &Header, made: Vec<u8>, out: Out) -> io::Result<Writer<Out>> {
        let mut whole = Writer::new(out, &Header { is_log: false, ..header.clone() }, self.plan.clone())?;
        whole.copy(&mut Replay::from_bytes(made).map_err(io::Error::other)?, &self.contents.marks)?;
        Ok(whole)
    }

    /// Takes every chunk of a replay with the same plan as it is, and its marks among `others`.
    fn copy(&mut self, replay: &mut Replay, others: &[Mark]) -> io::Result<()> {
        let mut marks = [replay.marks(), others].concat();
        marks.sort_by_key(|mark| mark.tick);
        let mut marks = marks.into_iter().peekable();
        for index in 0.. {
            let Some((Place(first, ticks, _), body)) = replay.chunk(index)? else { break };
            while let Some(mark) = marks.next_if(|mark| mark.tick < first + u32::from(ticks)) {
                self.mark(mark)?;
            }
            let offset = self.write(kind::CHUNK, body)?;
            self.contents.chunks.push(Place(first, ticks, offset));
        }
        self.mark_all(marks)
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

    /// Like [`close`](Self::close), on a copy. This one can go on.
    pub fn close_copy(&mut self, outcome: Option<Outcome>) -> io::Result<W>
    where
        W: Clone,
    {
        self.flush()?;
        let (out, plan, contents) = (self.out.clone(), self.plan.clone(), self.contents.clone());
        Self { out, plan, written: self.written, contents, open: None }.close(outcome)
    }

    /// Returns the record's offset.
    fn write(&mut self, kind: u8, body: &[u8]) -> io::Result<u64> {
        let (offset, record) = (self.written, file::record(kind, body));
        self.out.write_all(&record)?;
        self.written += record.len() as u64;
        Ok(offset)
    }
}
