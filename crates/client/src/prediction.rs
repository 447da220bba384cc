//! Runs the rules ahead of the newest snapshot, on the player's own inputs.

use std::any::TypeId;
use std::mem::swap;

use matchlock_core::{
    Emitted, Game, Image, Part, Past, Recall, Replicate, Schema, Seat, Setup, Tick, advance,
};
use matchlock_protocol::Rewound;
use matchlock_wire::{Precision, Word};

use crate::inputs::Inputs;
use crate::journal::Journal;
use crate::mirror::Mirror;
use crate::scene::EXTRAPOLATION;

/// How far past the newest snapshot the rules are run. In a longer outage the own unit stands.
pub const HORIZON_SECONDS: u32 = 2;

/// Marks the id of something that a predicted step spawned. The tick and an ordinal follow, so that it keeps its id
/// however often the tick is run.
const PROVISIONAL: u32 = 1 << 31;
const ORDINAL_BITS: u32 = 8;

/// What the game marks as predicted, on the last two ticks that were run.
pub struct Predicted {
    pub tick: Tick,
    pub current: Image,
    pub previous: Image,
}

/// What a run of predicted steps reads, and where its events go.
pub struct Run<'a> {
    pub mirror: &'a Mirror,
    pub inputs: &'a Inputs,
    pub journal: &'a mut Journal,
    pub view_time: f64,
}

pub struct Prediction<G: Game> {
    pub predicted: Predicted,
    pub setup: Setup<G>,
    seat: Seat,
    world: G::World,
    snapshot: Image,
    events: Vec<Emitted<G::Event>>,
    words: Vec<Word>,
    rewound: Rewound,
}

impl<G: Game> Prediction<G> {
    pub fn new(schema: &Schema, setup: Setup<G>, seat: Seat) -> Self {
        Self {
            predicted: Predicted { tick: Tick(0), current: Image::new(schema), previous: Image::new(schema) },
            setup,
            seat,
            world: Schema::blank(),
            snapshot: Image::new(schema),
            events: Vec::new(),
            words: Vec::new(),
            rewound: Rewound::default(),
        }
    }

    /// Goes back to the newest snapshot, and runs the ticks from there to `target` again.
    pub fn replay(&mut self, target: Tick, run: &mut Run) {
        run.mirror.newest(&mut self.snapshot);
        self.snapshot.restore(&mut self.world);
        self.predicted.tick = run.mirror.tick;
        self.keep(&run.mirror.schema);
        self.keep(&run.mirror.schema);
        self.advance(target, run);
    }

    /// Runs on to `target`, as far as the horizon allows.
    pub fn advance(&mut self, target: Tick, run: &mut Run) {
        let schema = &*run.mirror.schema;
        let target = target.min(run.mirror.tick + HORIZON_SECONDS * G::TICK_RATE);
        while self.predicted.tick < target {
            let tick = self.predicted.tick + 1;
            let Some(input) = run.inputs.nearest(tick) else { return };
            self.world.tables_mut(&mut |table| table.spawn_from(PROVISIONAL | tick.0 << ORDINAL_BITS));
            let time = f64::from(tick.0) - input.lag.ticks();
            let mut past = Screen { mirror: run.mirror, time, space: &mut self.rewound };
            let part = Part::Predicted(self.seat, &G::Input::read(Precision::Exact, &input.words));
            advance(&mut self.world, self.setup.at(tick), part, &mut past, &mut self.events);

            self.words.resize(G::Event::WORDS, 0);
            for Emitted { event, .. } in self.events.drain(..) {
                event.store(Precision::Exact, &mut self.words);
                run.journal.predict(&schema.event, tick, &self.words, run.view_time);
            }
            self.predicted.tick = tick;
            if target.since(tick) < 2 {
                self.keep(schema);
            }
        }
    }

    /// Copies the predicted part of the world. The rest of a predicted step is thrown away.
    fn keep(&mut self, schema: &Schema) {
        let Predicted { current, previous, .. } = &mut self.predicted;
        swap(current, previous);
        current.clear();
        self.world.store(Precision::Exact, current.tables[0].push(0));
        let mut tables = schema.tables.iter().zip(&mut current.tables).skip(1);
        self.world.tables(&mut |entities| {
            let Some((table, rows)) = tables.next().filter(|(table, _)| table.predicts(true)) else { return };
            self.words.resize(table.layout.words(), 0);
            for (row, &id) in entities.ids().iter().enumerate() {
                entities.store_row(row, &mut self.words);
                if table.predicts(table.layout.owner(&self.words) == Some(self.seat.0)) {
                    rows.push(id).copy_from_slice(&self.words);
                }
            }
        });
    }
}

/// What the player saw when giving an input. The room rebuilds the same from its own history.
struct Screen<'a> {
    mirror: &'a Mirror,
    time: f64,
    space: &'a mut Rewound,
}

impl Past for Screen<'_> {
    fn recall(&mut self, _: Seat, entity_type: TypeId, id: u32) -> Recall<'_> {
        let Some(index) = self.mirror.schema.table_of(entity_type) else { return Recall::Unseen };
        let table = &self.mirror.schema.tables[index];
        let extrapolation = EXTRAPOLATION * f64::from(self.mirror.schema.tick_rate);
        match self.mirror.entity(index, id).filter(|entity| !table.predicts(entity.is_own())) {
            Some(entity) => entity
                .track
                .rewind(&table.layout, self.time, extrapolation, self.space)
                .map_or(Recall::Unseen, Recall::Earlier),
            None => Recall::Present,
        }
    }
}
