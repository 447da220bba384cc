//! Lag compensation: an entity as it was on a seat's screen.

use std::any::TypeId;

use matchlock_core::{Past, Recall, Seat, Seats};
use matchlock_protocol::inputs::ViewLag;
use matchlock_wire::{Audience, Predict, Word};

use super::history::History;

/// Working space that lasts from tick to tick.
#[derive(Default)]
pub struct Scratch {
    values: Vec<f64>,
    words: Vec<Word>,
}

/// Answers for the tick after the newest in `history`.
pub struct Rewind<'a> {
    pub history: &'a History,
    /// For each seat. A bot has none.
    pub lags: &'a [Option<ViewLag>],
    pub scratch: &'a mut Scratch,
}

impl Past for Rewind<'_> {
    fn recall(&mut self, seat: Seat, entity_type: TypeId, id: u32) -> Recall<'_> {
        let Some(&Some(lag)) = self.lags.get(seat.index()) else { return Recall::Present };
        let Some((table, slot)) = self.history.find(entity_type, id) else { return Recall::Unseen };
        let (entity, table) = (&self.history.tables[table].slots[slot], &self.history.schema.tables[table]);
        let own = entity.standing(Seats::only(seat)) == Some(Audience::Owner);
        if table.predict == Some(Predict::All) || (table.predict == Some(Predict::Owner) && own) {
            return Recall::Present;
        }

        let time = f64::from(self.history.tick.0 + 1) - lag.ticks();
        let unbroken = entity.track.continuous_since(&table.layout).is_some_and(|since| f64::from(since.0) <= time);
        let Some(between) = entity.track.around(time, 0.0).filter(|_| unbroken) else { return Recall::Unseen };
        let Scratch { values, words } = self.scratch;
        values.resize(table.layout.words(), 0.0);
        words.resize(table.layout.words(), 0);
        between.blend(&table.layout, values);
        table.layout.round(values, words);
        Recall::Earlier(words)
    }
}
