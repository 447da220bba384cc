//! Lag compensation: an entity as it was on a seat's screen.

use std::any::TypeId;

use matchlock_core::{Authority, Game, Past, Recall, Seat, Setup};
use matchlock_protocol::Rewound;
use matchlock_protocol::inputs::ViewLag;

use super::history::History;

/// Answers for the tick after the newest in `history`.
pub struct Rewind<'a> {
    pub history: &'a History,
    /// For each seat. A bot has none.
    pub lags: &'a [Option<ViewLag>],
    pub space: &'a mut Rewound,
}

/// Lockstep never rewinds.
pub fn lags<'a, G: Game>(setup: &Setup<G>, lags: &'a [Option<ViewLag>]) -> &'a [Option<ViewLag>] {
    if setup.authority() == Authority::Lockstep { &[] } else { lags }
}

impl Past for Rewind<'_> {
    fn recall(&mut self, seat: Seat, entity_type: TypeId, id: u32) -> Recall<'_> {
        let Some(&Some(lag)) = self.lags.get(seat.index()) else { return Recall::Present };
        let Some((table, place)) = self.history.find(entity_type, id) else { return Recall::Unseen };
        let (entity, table) = (self.history.entity(table, place), &self.history.schema.tables[table]);
        if table.predicts(entity.owner.contains(seat)) {
            return Recall::Present;
        }
        let time = f64::from(self.history.tick.0 + 1) - lag.ticks();
        entity.track.rewind(&table.layout, time, 0.0, self.space).map_or(Recall::Unseen, Recall::Earlier)
    }
}
