//! Runs the rules ahead of the newest snapshot, on the player's own inputs.

use std::any::TypeId;
use std::mem::swap;

use matchlock_core::{
    Authority, Emitted, Game, Image, NoPast, Part, Past, Phases, Recall, Replicate, Schema, Seat, Setup,
    Tick, advance, copy_opaque,
};
use matchlock_protocol::Rewound;
use matchlock_wire::{Precision, Word};

use crate::Conduct;
use crate::inputs::Inputs;
use crate::journal::Journal;
use crate::lockstep::{Lockstep, WholeStep};
use crate::mirror::Mirror;
use crate::scene::EXTRAPOLATION;

/// How far past the newest snapshot the rules are run. In a longer outage the own unit stands.
pub const HORIZON_SECONDS: u32 = 2;

/// Under lockstep each of them is the whole world's, and a guess at the others, so there are fewer.
const WINDOW_SECONDS: f32 = 0.5;

/// Marks the id of something that a predicted step spawned. The tick and an ordinal follow, so that it keeps its id
/// however often the tick is run.
const PROVISIONAL: u32 = 1 << 31;
const ORDINAL_BITS: u32 = 8;

/// What the game marks as predicted, on the last two ticks that were run.
pub struct Predicted {
    pub tick: Tick,
    pub current: Image,
    pub previous: Image,
    /// Under lockstep, that is everything.
    pub is_whole: bool,
}

/// What a run of predicted steps reads, and where its events go.
pub struct Run<'a, G: Game> {
    pub mirror: &'a Mirror,
    pub inputs: &'a mut Inputs,
    /// The others are taken to go on as they are in its newest frame.
    pub lockstep: Option<&'a Lockstep<G>>,
    pub conduct: &'a dyn Conduct,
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
    whole: WholeStep<G>,
    /// Under quorum.
    phases: Option<Phases<G>>,
}

impl<G: Game> Prediction<G> {
    pub fn new(schema: &Schema, setup: Setup<G>, seat: Seat) -> Self {
        Self {
            predicted: Predicted {
                tick: Tick(0),
                current: Image::new(schema),
                previous: Image::new(schema),
                is_whole: setup.authority() == Authority::Lockstep,
            },
            whole: WholeStep::default(),
            phases: G::phases().filter(|_| setup.authority() == Authority::Quorum),
            setup,
            seat,
            world: Schema::blank(),
            snapshot: Image::new(schema),
            events: Vec::new(),
            words: Vec::new(),
            rewound: Rewound::default(),
        }
    }

    /// The last that was run.
    pub fn world(&self) -> &G::World {
        &self.world
    }

    /// Goes back to the newest snapshot, and runs the ticks from there to `target` again.
    pub fn replay(&mut self, target: Tick, run: &mut Run<G>) {
        // The mirror has no opaque state, and just after a restart it is of another tick than the world that has.
        let confirmed = run.lockstep.filter(|_| !run.mirror.schema.opaque.is_empty()).map(Lockstep::world);
        match confirmed {
            Some(world) => self.snapshot.capture(world),
            None => run.mirror.newest(&mut self.snapshot),
        }
        self.snapshot.restore(&mut self.world);
        confirmed.into_iter().for_each(|world| copy_opaque(world, &mut self.world));
        self.predicted.tick = run.mirror.tick;
        self.keep(&run.mirror.schema);
        self.keep(&run.mirror.schema);
        self.advance(target, run);
    }

    /// Runs on to `target`, as far as the horizon allows.
    pub fn advance(&mut self, target: Tick, run: &mut Run<G>) {
        // A welcome has made it anew, at tick zero.
        if self.predicted.tick < run.mirror.tick {
            return self.replay(target, run);
        }
        let schema = &*run.mirror.schema;
        let horizon = if self.predicted.is_whole { WINDOW_SECONDS } else { HORIZON_SECONDS as f32 };
        let target = target.min(run.mirror.tick + self.setup.ticks(horizon));
        while self.predicted.tick < target {
            let tick = self.predicted.tick + 1;
            if self.step(tick, run).is_none() {
                return;
            }
            self.words.resize(G::Event::WORDS, 0);
            // What others do is shown once it is confirmed, so no event is ever a guess at them.
            for Emitted { event, .. } in self.events.drain(..).filter(|emitted| emitted.by == Some(self.seat))
            {
                event.store(Precision::Exact, &mut self.words);
                run.journal.predict(&schema.event, tick, &self.words, run.view_time);
            }
            self.predicted.tick = tick;
            if target.since(tick) < 2 {
                self.keep(schema);
            }
        }
    }

    fn step(&mut self, tick: Tick, run: &mut Run<G>) -> Option<()> {
        let (moment, seat, input) = (self.setup.at(tick), self.seat, run.inputs.nearest(tick)?);
        if let Some(Lockstep { frame, .. }) = run.lockstep {
            let person = |other| if other == seat { Some(&input.words[..]) } else { frame.input(other) };
            self.whole.run(&mut self.world, moment, person, &mut self.events);
            return Some(());
        }
        self.world.tables_mut(&mut |table| table.spawn_from(PROVISIONAL | tick.0 << ORDINAL_BITS));
        let time = f64::from(tick.0) - input.lag.ticks();
        let (mut past, input) = (
            Screen { mirror: run.mirror, time, space: &mut self.rewound },
            G::Input::read(Precision::Exact, &input.words),
        );
        advance(&mut self.world, moment, Part::Predicted(seat, &input), &mut past, &mut self.events);

        // The unit is where this client has said that it is, whatever the snapshot has.
        if let Some((phases, pose)) = self.phases.as_ref().zip(run.inputs.pose_mut(tick)) {
            for _ in 0..run.conduct.extra_steps(tick) {
                advance(&mut self.world, moment, Part::Predicted(seat, &input), &mut NoPast, &mut Vec::new());
            }
            phases.keep_pose(&mut self.world, seat, pose);
        }
        Some(())
    }

    /// Copies the predicted part of the world. The rest of a predicted step is thrown away.
    fn keep(&mut self, schema: &Schema) {
        let Predicted { current, previous, is_whole, .. } = &mut self.predicted;
        swap(current, previous);
        if *is_whole {
            return current.capture(&self.world);
        }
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
