//! A tick in a game's own types, or as JSON for whoever lacks them.

use std::any::TypeId;
use std::sync::Arc;

use matchlock_core::{Game, Image, Replicate, Schema, Seat, Tick};
use matchlock_wire::Precision;
use serde_json::Value;

use super::Replay;
use crate::{Mapping, Plan, ReplayError, Sample, json};

impl Replay {
    /// The world after a tick, in the game's present types. Fields are found by name or alias, and one that the file
    /// lacks is zero.
    pub fn world<G: Game>(&mut self, tick: Tick) -> Result<G::World, ReplayError> {
        let (plan, sample, mapping) = self.mapped::<G>(tick)?;
        let (mut image, mut world) = (Image::new(&mapping.schema), Schema::blank());
        for (rows, table) in image.tables.iter_mut().zip(&mapping.tables) {
            let Some((stored, columns)) = table else { continue };
            plan.entities(sample, *stored).for_each(|(id, record, _)| columns.words(record, rows.push(id)));
        }
        image.restore(&mut world);
        Ok(world)
    }

    /// A tick's events, in order. Those of a variant that the game no longer has are left out.
    pub fn events<G: Game>(&mut self, tick: Tick) -> Result<Vec<G::Event>, ReplayError> {
        let (plan, sample, mapping) = self.mapped::<G>(tick)?;
        let known = plan.events(sample).filter(|event| mapping.event.knows(event.words));
        Ok(known.map(|event| mapping.event.value(event.words)).collect())
    }

    /// The inputs that a tick ran on.
    pub fn inputs<G: Game>(&mut self, tick: Tick) -> Result<Vec<(Seat, G::Input)>, ReplayError> {
        let (plan, sample, mapping) = self.mapped::<G>(tick)?;
        Ok(plan.inputs(sample).map(|(seat, record, _)| (seat, mapping.input.value(record))).collect())
    }

    /// A tick's `world`, `events` and `inputs` as the file's own schema describes them. It needs no game.
    pub fn json(&mut self, tick: Tick) -> Result<Value, ReplayError> {
        let plan = self.plan.clone();
        Ok(json::sample(&plan, self.sample(tick)?))
    }

    fn mapped<G: Game>(&mut self, tick: Tick) -> Result<(&Plan, &Sample, &Mapping), ReplayError> {
        if G::NAME != self.game() {
            return Err(ReplayError::Game(format!(
                "the replay is of {:?}, not of {:?}",
                self.game(),
                G::NAME
            )));
        }
        if self.mapping.as_ref().is_none_or(|(game, _)| *game != TypeId::of::<G>()) {
            let schema = Schema::of::<G>().map_err(|cause| ReplayError::Game(cause.to_string()))?;
            self.mapping = Some((TypeId::of::<G>(), Mapping::new(&self.plan.schema, Arc::new(schema))));
        }
        self.sample(tick)?;
        let (sample, (_, mapping)) =
            self.unpacked(tick).zip(self.mapping.as_ref()).expect("both have just been made");
        Ok((&self.plan, sample, mapping))
    }
}

impl crate::mapping::Columns {
    fn value<T: Replicate>(&self, stored: &[matchlock_wire::Word]) -> T {
        let mut words = vec![0; T::WORDS];
        self.words(stored, &mut words);
        T::read(Precision::Exact, &words)
    }
}
