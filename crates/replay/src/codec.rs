//! Packs the ticks of one chunk.
//!
//! Each is coded against the one before, and the first against nothing, which makes it a checkpoint. An adaptive range
//! coder learns the match as it goes, afresh in each chunk. One function does both directions, so they cannot drift
//! apart: it is handed the values when it encodes, and is handed nothing when it decodes.

mod number;
mod range;
mod table;

use matchlock_core::{Rows, Tick};
use matchlock_wire::Malformed;

use self::number::Count;
use self::range::{Coder, Decoder, Encoder};
use self::table::{Context, TableModel};
use crate::{Plan, Sample};

/// The most words that one chunk may unpack to, or cost as much as. A few bytes can claim any number.
pub const MAX_CHUNK_WORDS: usize = 16 << 20;

/// The models and the past of a chunk's inputs and entities.
struct States {
    inputs: TableModel,
    tables: Vec<TableModel>,
    /// The newest first.
    recent: [Sample; 3],
}

impl States {
    fn new(plan: &Plan) -> Self {
        let schema = &plan.schema;
        Self {
            inputs: TableModel::new(&schema.input, 1, None),
            tables: schema
                .tables
                .iter()
                .map(|table| TableModel::new(&table.layout, plan.seat_words, Some(&schema.input)))
                .collect(),
            recent: [(); 3].map(|()| plan.sample()),
        }
    }

    fn code(
        &mut self,
        coder: &mut impl Coder,
        plan: &Plan,
        tick: Tick,
        source: Option<&Sample>,
        budget: &mut usize,
    ) -> Result<&Sample, Malformed> {
        self.recent.rotate_right(1);
        let [now, last, before] = &mut self.recent;
        now.restart(tick);
        let context = Context { tick, last: &last.inputs, before: &before.inputs, owners: None };
        self.inputs.code(coder, &context, source.map(|source| &source.inputs), &mut now.inputs, budget)?;
        for (index, (model, rows)) in self.tables.iter_mut().zip(&mut now.tables).enumerate() {
            let owners = Some((&plan.schema.tables[index].layout, &now.inputs));
            let context = Context { tick, last: &last.tables[index], before: &before.tables[index], owners };
            model.code(coder, &context, source.map(|source| &source.tables[index]), rows, budget)?;
        }
        Ok(now)
    }
}

/// Events have a stream of their own, so that those of the last seconds are had without the states.
struct Events {
    count: Count,
    model: TableModel,
}

impl Events {
    fn new(plan: &Plan) -> Self {
        Self {
            count: Count::default(),
            model: TableModel::new(&plan.schema.event, plan.seat_words + 1, None),
        }
    }

    fn code(
        &mut self,
        coder: &mut impl Coder,
        tick: Tick,
        source: Option<&Rows>,
        out: &mut Rows,
        budget: &mut usize,
    ) -> Result<(), Malformed> {
        out.clear();
        for ordinal in 0..self.count.code(coder, source.map_or(0, |rows| rows.ids().len() as u32)) {
            self.model.spend(budget)?;
            self.model.code_birth(
                coder,
                tick,
                source.map(|rows| rows.row(ordinal as usize)),
                out.push(ordinal),
            )?;
        }
        Ok(())
    }
}

pub struct ChunkEncoder {
    states: (States, Encoder),
    events: (Events, Encoder),
    spare: Rows,
    /// What the decoder will have spent of its budget.
    pub words: usize,
}

impl ChunkEncoder {
    pub fn new(plan: &Plan) -> Self {
        let (states, events) =
            ((States::new(plan), Encoder::default()), (Events::new(plan), Encoder::default()));
        Self { states, events, spare: plan.sample().events, words: 0 }
    }

    pub fn push(&mut self, plan: &Plan, sample: &Sample) -> Result<(), Malformed> {
        let mut budget = MAX_CHUNK_WORDS - self.words;
        self.states.0.code(&mut self.states.1, plan, sample.tick, Some(sample), &mut budget)?;
        self.events.0.code(
            &mut self.events.1,
            sample.tick,
            Some(&sample.events),
            &mut self.spare,
            &mut budget,
        )?;
        self.words = MAX_CHUNK_WORDS - budget;
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.events.1.len() + self.states.1.len()
    }

    /// The events' stream, then the states'.
    pub fn finish(self) -> [Vec<u8>; 2] {
        [self.events.1.finish(), self.states.1.finish()]
    }
}

/// Fills one `Rows` for each tick from `first` on.
pub fn decode_events<'a>(
    plan: &Plan,
    first: Tick,
    bytes: &[u8],
    ticks: impl Iterator<Item = &'a mut Rows>,
) -> Result<(), Malformed> {
    let (mut events, mut decoder, mut budget) = (Events::new(plan), Decoder::new(bytes), MAX_CHUNK_WORDS);
    for (rows, offset) in ticks.zip(0..) {
        events.code(&mut decoder, first + offset, None, rows, &mut budget)?;
    }
    decoder.finish()
}

/// Fills the inputs and entities of one sample for each tick from `first` on.
pub fn decode_states(
    plan: &Plan,
    first: Tick,
    bytes: &[u8],
    samples: &mut [Sample],
) -> Result<(), Malformed> {
    let (mut states, mut decoder, mut budget) = (States::new(plan), Decoder::new(bytes), MAX_CHUNK_WORDS);
    for (sample, offset) in samples.iter_mut().zip(0..) {
        let decoded = states.code(&mut decoder, plan, first + offset, None, &mut budget)?;
        sample.tick = decoded.tick;
        sample.inputs.copy_from(&decoded.inputs);
        sample.tables.iter_mut().zip(&decoded.tables).for_each(|(rows, decoded)| rows.copy_from(decoded));
    }
    decoder.finish()
}
