//! A client hears only of events that its seat witnessed: each once, and in order.

use matchlock_core::{Seat, Tick};
use matchlock_wire::Word;

use crate::truth::Truth;

pub struct EventCheck {
    seat: Seat,
    /// The tick and the place among that tick's events from which the next must come.
    next: (Tick, usize),
}

impl EventCheck {
    pub fn new(seat: Seat) -> Self {
        Self { seat, next: (Tick(0), 0) }
    }

    /// Takes an event that the client did not predict.
    pub fn check(&mut self, tick: Tick, values: &[f64], truth: &Truth) -> Result<(), String> {
        let Some(fact) = truth.at(tick) else { return Ok(()) };
        let (seat, layout) = (self.seat, &truth.schema.event);
        let is_shown = |words: &[Word]| {
            let mut expected = Vec::new();
            layout.values(words, tick.0, truth.schema.tick_rate, &mut expected);
            expected == values
        };
        let candidates = fact.events.iter().enumerate();
        let mut same = candidates
            .filter(|(_, event)| event.witnesses.contains(seat) && is_shown(&event.words))
            .peekable();
        if same.peek().is_none() {
            return Err(format!("seat {seat} was sent an event of tick {tick} that it did not witness"));
        }
        let place = same.map(|(place, _)| place).find(|&place| (tick, place) >= self.next);
        let place =
            place.ok_or_else(|| format!("seat {seat} got an event of tick {tick} twice or out of order"))?;
        self.next = (tick, place + 1);
        Ok(())
    }
}
