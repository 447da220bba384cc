//! The entities of which some seat may lack news. They are listed once a tick, with all that a seat needs to know of them.

use matchlock_core::{Seats, Tick};
use matchlock_wire::{Audience, prefetch};

use super::history::{History, Slot};

/// Asking for the memory of more entities than this would push the first out again.
pub const FORESIGHT: usize = 64;

pub struct Topic {
    pub table: usize,
    pub id: u32,
    pub slot: Slot,
    /// Its place in its table.
    place: u32,
    /// Each seat takes itself off once it is up to date.
    pub behind: Seats,
    /// By standing.
    pub changed: [Tick; 3],
    /// None, once it has gone.
    receivers: Seats,
    owner: Seats,
    team: Seats,
    pub favoured: Seats,
    /// The seats whose clients predict it.
    pub predictors: Seats,
    /// Whether its owner has it in every packet.
    pub is_unit: bool,
}

impl Topic {
    /// A seat's standing towards it, or `None` if the seat may not see it.
    #[inline]
    pub fn standing(&self, seat: Seats) -> Option<Audience> {
        let among = |seats: Seats| !(seats & seat).is_empty();
        among(self.receivers).then(|| match (among(self.owner), among(self.team)) {
            (true, _) => Audience::Owner,
            (_, true) => Audience::Team,
            _ => Audience::All,
        })
    }
}

#[derive(Default)]
pub struct Agenda {
    /// In the order of a snapshot.
    pub topics: Vec<Topic>,
}

impl Agenda {
    /// `newcomers` are those of the history's audience that have had no snapshot.
    pub fn open(&mut self, history: &History, newcomers: Seats) {
        self.topics.clear();
        self.topics.reserve(history.entities.len());
        let units = history.schema.units();
        for (table, (rows, layout)) in history.tables.iter().zip(&history.schema.tables).enumerate() {
            for (place, row) in (0..).zip(&rows.rows) {
                row.behind.set((row.behind.get() | newcomers) & history.audience);
                if row.behind.get().is_empty() {
                    continue;
                }
                let entity = &history.entities[row.slot as usize];
                let predictors = match layout.predicts(true) {
                    _ if table == 0 || layout.predicts(false) => Seats::ALL,
                    true => entity.owner,
                    false => Seats::NONE,
                };
                self.topics.push(Topic {
                    table,
                    id: row.id,
                    slot: row.slot,
                    place,
                    behind: row.behind.get(),
                    changed: entity.changed,
                    receivers: if row.is_alive() { row.receivers } else { Seats::NONE },
                    owner: entity.owner,
                    team: entity.team,
                    favoured: entity.favoured,
                    predictors,
                    is_unit: units == Some(table),
                });
            }
        }
    }

    /// Leaves it to the history to remember who is still behind.
    pub fn close(&self, history: &History) {
        for topic in &self.topics {
            history.tables[topic.table].rows[topic.place as usize].behind.set(topic.behind);
        }
    }

    /// Those that had news on the last tick are likely to change on the next.
    pub fn prefetch(&self, history: &History) {
        let entities = self.topics.iter().take(FORESIGHT).map(|topic| &history.entities[topic.slot as usize]);
        entities.clone().for_each(prefetch);
        entities.for_each(|entity| entity.track.prefetch());
    }
}
