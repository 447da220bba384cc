//! The one way in which every authority runs a tick.

use std::any::TypeId;

use matchlock_wire::{Precision, Word};

use crate::{Game, Moment, Outcome, Replicate, Seat, Step};

/// Whose inputs a step has.
pub enum Part<'a, Input> {
    /// One for each seat, in order. The step decides.
    Whole(&'a [Input]),
    Predicted(Seat, &'a Input),
}

/// An event, with the seat whose client predicts it.
#[derive(Debug, Clone, PartialEq)]
pub struct Emitted<Event> {
    pub by: Option<Seat>,
    pub event: Event,
}

/// Knows what each seat had on its screen.
pub trait Past {
    fn recall(&mut self, seat: Seat, entity_type: TypeId, id: u32) -> Recall<'_>;
}

pub enum Recall<'a> {
    /// The seat sees the entity as it is now.
    Present,
    Earlier(&'a [Word]),
    Unseen,
}

/// For steps that never rewind.
pub struct NoPast;

impl Past for NoPast {
    fn recall(&mut self, _: Seat, _: TypeId, _: u32) -> Recall<'_> {
        Recall::Present
    }
}

/// Turns the world of the tick before `moment` into that of `moment`, and adds its events to `events`.
/// The world is left exactly as a client would decode it. During the countdown nothing happens.
pub fn advance<G: Game>(
    world: &mut G::World,
    moment: Moment<G>,
    part: Part<G::Input>,
    past: &mut dyn Past,
    events: &mut Vec<Emitted<G::Event>>,
) {
    if moment.tick > moment.setup.start() {
        G::step(world, &mut Step { moment, part, events, past, bench: None });
        world.quantise(Precision::Exact);
    }
}

/// A seat's input for a whole step: the record of the person in it, or else its bot's. `idle` is a record of zeros.
#[inline]
pub fn choose_input<G: Game>(
    world: &mut G::World,
    moment: Moment<G>,
    seat: Seat,
    person: Option<&[Word]>,
    idle: &[Word],
) -> G::Input {
    if let Some(words) = person {
        return G::Input::read(Precision::Exact, words);
    }
    let chosen = (moment.tick > moment.setup.start()).then(|| G::bot(world, seat, &moment)).flatten();
    let mut input = chosen.unwrap_or_else(|| G::Input::read(Precision::Exact, idle));
    input.quantise(Precision::Exact);
    input
}

/// The match's result at `moment`, if it has one.
pub fn outcome<G: Game>(world: &G::World, moment: Moment<G>) -> Option<Outcome> {
    let started = moment.tick > moment.setup.start();
    started.then(|| G::outcome(world, &moment).or_else(|| moment.time_is_up().then(Outcome::draw))).flatten()
}
