//! A client learns only states that are true, and that its seat may see. In the end it has all of them.

use matchlock_client::Client;
use matchlock_core::{Difference, Game, Image, Seat, Tick};
use matchlock_protocol::Transport;
use matchlock_wire::Word;

use crate::truth::Truth;

pub struct StateCheck {
    seat: Seat,
    /// What the client held when it was last checked.
    tick: Tick,
    held: Image,
    fresh: Image,
    words: Vec<Word>,
}

impl StateCheck {
    pub fn new(truth: &Truth, seat: Seat) -> Self {
        let blank = Image::new(&truth.schema);
        Self { seat, tick: Tick(0), held: blank.clone(), fresh: blank, words: Vec::new() }
    }

    /// Whatever is new must be from one of the snapshots since the last check.
    pub fn check<G: Game>(
        &mut self,
        client: &Client<G, impl Transport>,
        truth: &Truth,
    ) -> Result<(), String> {
        if client.received_tick() <= self.tick {
            return Ok(());
        }
        let (first, newest) = (self.tick + 1, client.received(&mut self.fresh));
        std::mem::swap(&mut self.held, &mut self.fresh);
        self.tick = newest;
        for (table, (held, before)) in self.held.tables.iter().zip(&self.fresh.tables).enumerate() {
            for (id, words) in held.iter().filter(|&(id, words)| before.get(id) != Some(words)) {
                let mut facts = (first.0..=newest.0).rev().map_while(|tick| truth.at(Tick(tick)));
                let is_true = facts.any(|fact| {
                    fact.known(&truth.schema, self.seat, table, id, &mut self.words) && self.words == words
                });
                if !is_true && !truth.has_forgotten(newest) {
                    return Err(self.describe(truth, table, id, words));
                }
            }
        }
        Ok(())
    }

    /// How the client's world differs from what it should see now.
    pub fn difference(&self, truth: &Truth) -> Option<Difference> {
        self.held.difference(&truth.newest()?.view_of(&truth.schema, self.seat), &truth.schema)
    }

    fn describe(&self, truth: &Truth, table: usize, id: u32, words: &[Word]) -> String {
        let (seat, layout, mut known) = (self.seat, &truth.schema.tables[table], Vec::new());
        let name = if table == 0 { "world".to_owned() } else { format!("{}#{id}", layout.path) };
        let fact = truth.at(self.tick).filter(|fact| fact.known(&truth.schema, seat, table, id, &mut known));
        match fact.and_then(|_| Difference::in_record(&name, &layout.layout, words, &known)) {
            Some(difference) => format!("seat {seat} was sent a wrong or hidden value: {difference}"),
            None => format!("seat {seat} was sent {name}, which it may not see"),
        }
    }
}
