//! Runs a tick on a copy of the world that went through a snapshot, as a rollback would. Rules that keep state
//! outside the world, or that are not deterministic, then give two different results.

use std::sync::Arc;

use matchlock_core::{Difference, Emitted, Game, Image, Moment, Part, Past, Replicate, Schema, advance};
use matchlock_wire::{Precision, Word};

pub struct Rehearsal<G: Game> {
    schema: Arc<Schema>,
    /// What the last run gave, until it has been compared.
    result: Option<(Image, Vec<Emitted<G::Event>>)>,
}

impl<G: Game> Rehearsal<G> {
    pub fn new(schema: Arc<Schema>) -> Self {
        Self { schema, result: None }
    }

    pub fn run(&mut self, before: &G::World, moment: Moment<G>, inputs: &[G::Input], past: &mut dyn Past) {
        let (mut world, mut events) = (Schema::blank::<G::World>(), Vec::new());
        Image::of(&self.schema, before).restore(&mut world);
        advance(&mut world, moment, Part::Whole(inputs), past, &mut events);
        self.result = Some((Image::of(&self.schema, &world), events));
    }

    pub fn compare(&mut self, world: &G::World, events: &[Emitted<G::Event>]) -> Option<Difference> {
        let (image, rehearsed) = self.result.take()?;
        let difference = Image::of(&self.schema, world).difference(&image, &self.schema);
        difference
            .or_else(|| Difference::in_events(&self.schema, &records::<G>(events), &records::<G>(&rehearsed)))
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
