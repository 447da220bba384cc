//! A tick as a replay keeps it: before any filtering.

use matchlock_core::{Game, Highlights, Replicate, Seats};
use matchlock_protocol::inputs::ViewLag;
use matchlock_replay::{Mark, MarkKind, Plan, Sample};
use matchlock_wire::{Audience, Precision};

use super::ServerRoom;

impl<G: Game> ServerRoom<G> {
    pub(super) fn fill(&self, plan: &Plan, sample: &mut Sample) {
        sample.restart(self.clients.tick);
        for (table, (rows, about)) in self.history.tables.iter().zip(&self.history.schema.tables).enumerate()
        {
            let (alive, width) = (rows.rows.iter().filter(|row| row.is_alive()), about.layout.words());
            plan.fill_table(
                sample,
                table,
                alive.map(|row| (row.id, self.history.words(row, width), row.receivers)),
            );
        }
        let mut table = 0;
        self.world.tables(&mut |entities| {
            table += 1;
            // The history leaves out a table that is the server's alone.
            if self.history.schema.tables[table].audience == Audience::Server {
                for (row, &id) in entities.ids().iter().enumerate() {
                    entities.store_row(row, plan.add_entity(sample, table, id, Seats::NONE));
                }
            }
        });
        for (seat, (input, lag)) in self.setup.seats().zip(self.inputs.iter().zip(&self.lags)) {
            input.store(Precision::Exact, plan.add_input(sample, seat, lag.map(ViewLag::parts)));
        }
        for (emitted, witnesses) in self.events.iter().zip(self.event_log.witnesses()) {
            emitted.event.store(Precision::Exact, plan.add_event(sample, witnesses, emitted.by));
        }
    }

    pub(super) fn mark(&mut self, marks: &mut Vec<Mark>) {
        let tick = self.clients.tick;
        self.clients.take_bookmarks(marks);
        let mut add = |highlight| marks.push(Mark::new(tick, MarkKind::Highlight(highlight)));
        let mut highlights = Highlights::new(self.setup.at(tick), &mut add);
        self.events.iter().for_each(|emitted| G::highlights(&emitted.event, &self.world, &mut highlights));
    }
}
