//! Runs a tick on a copy of the world that went through a snapshot, as a rollback would. Rules that keep state
//! outside the world, or that are not deterministic, then give two different results.

use std::sync::Arc;

use matchlock_core::{
    Difference, Emitted, Game, Image, Moment, OpaqueError, Part, Past, Replicate, Schema, advance,
};
use matchlock_wire::{Precision, Word};

struct Rehearsed<G: Game> {
    world: Image,
    events: Vec<Emitted<G::Event>>,
}

pub struct Rehearsal<G: Game> {
    schema: Arc<Schema>,
    /// What the last run gave, until it has been compared.
    result: Option<Result<Rehearsed<G>, OpaqueError>>,
}

impl<G: Game> Rehearsal<G> {
    pub fn new(schema: Arc<Schema>) -> Self {
        Self { schema, result: None }
    }

    pub fn run(&mut self, before: &G::World, moment: Moment<G>, inputs: &[G::Input], past: &mut dyn Past) {
        self.result = Some(self.copy(before).and_then(|mut world| {
            let mut events = Vec::new();
            advance(&mut world, moment, Part::Whole(inputs), past, &mut events);
            Ok(Rehearsed { world: self.save(&world)?, events })
        }));
    }

    pub fn compare(&mut self, world: &G::World, events: &[Emitted<G::Event>]) -> Option<String> {
        let difference = self.result.take()?.and_then(|rehearsed| {
            let in_events = || {
                Difference::in_events(&self.schema, &records::<G>(events), &records::<G>(&rehearsed.events))
            };
            Ok(self.save(world)?.difference(&rehearsed.world, &self.schema).or_else(in_events))
        });
        difference.map_or_else(|error| Some(error.to_string()), |found| found.map(|it| it.to_string()))
    }

    /// Opaque state goes both ways that it can: saved as for a checkpoint, and then cloned as for a rollback.
    fn copy(&self, world: &G::World) -> Result<G::World, OpaqueError> {
        let image = self.save(world)?;
        Ok(image.with_opaque_of(&image.load(&self.schema)?))
    }

    fn save(&self, world: &G::World) -> Result<Image, OpaqueError> {
        let mut image = Image::new(&self.schema);
        image.save(&self.schema, world).map(|()| image)
    }
}

pub fn records<G: Game>(events: &[Emitted<G::Event>]) -> Vec<Vec<Word>> {
    let record = |emitted: &Emitted<G::Event>| {
        let mut words = vec![0; G::Event::WORDS];
        emitted.event.store(Precision::Exact, &mut words);
        words
    };
    events.iter().map(record).collect()
}
