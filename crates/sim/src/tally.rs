//! The counts behind a report's figures, taken from what clients show and the room does.

use matchlock_core::{AnyId, Game, Image, Schema, Seat, Setup, Tick};

use crate::truth::{Fact, Truth};

/// In metres: a smaller correction is not counted.
const NOTICEABLE: f64 = 0.1;

#[derive(Debug, Default, Clone, Copy)]
pub struct Mean {
    sum: f64,
    pub count: u64,
}

impl Mean {
    pub fn add(&mut self, value: impl Into<f64>) {
        self.sum += value.into();
        self.count += 1;
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    pub on_time: Mean,
    pub corrected: Mean,
    pub starved: Mean,
    pub view_lag_ms: Mean,
    pub view_lag_outside_outages_ms: Mean,
    pub in_control: Mean,
    pub agreed: Mean,
    pub hidden: Mean,
    /// How far those who cheat on speed went in the room, and how far their steps would honestly have taken them.
    pub sped: f64,
    pub earned: f64,
    /// Hits on shooters' screens, whose ticks the room may not have run yet.
    claims: Vec<(Tick, Seat, AnyId)>,
}

impl Tally {
    pub fn claim_hit(&mut self, tick: Tick, shooter: Seat, target: AnyId) {
        self.claims.push((tick, shooter, target));
    }

    /// Counts what the room's newest step settles.
    pub fn count_step<G: Game>(&mut self, truth: &Truth, setup: &Setup<G>) {
        let Some(fact) = truth.newest() else { return };
        for (tick, shooter, target) in self.claims.extract_if(.., |&mut (tick, ..)| tick <= fact.tick) {
            let (Some(before), Some(after)) = (truth.at(tick - 1), truth.at(tick)) else { continue };
            let agreed =
                after.events.iter().any(|event| event.by == Some(shooter) && event.hit == Some(target));
            let alive = |fact| both_are_alive(&truth.schema, fact, shooter, target);
            if agreed || (alive(before) && alive(after)) {
                self.agreed.add(agreed);
            }
        }
        let units = truth.schema.units().into_iter().flat_map(|table| &fact.viewers[table]);
        for unit in units {
            let enemies =
                setup.seats().take(setup.terms().open_seats.into()).filter(|&seat| !unit.team.contains(seat));
            enemies.for_each(|seat| self.hidden.add(!unit.all.contains(seat)));
        }
    }
}

fn both_are_alive(schema: &Schema, fact: &Fact, shooter: Seat, target: AnyId) -> bool {
    let has_unit = |table: usize| fact.viewers[table].iter().any(|unit| unit.owner.contains(shooter));
    let has_target = |table: usize| fact.image.tables[table].get(target.number).is_some();
    schema.units().is_none_or(has_unit) && schema.table_of(target.entity_type).is_some_and(has_target)
}

/// Whether a unit's `position` is noticeably apart in two predictions of one tick.
pub fn was_corrected(schema: &Schema, seat: Seat, old: &Image, new: &Image) -> bool {
    distance(schema, seat, old, new) > NOTICEABLE
}

/// How far apart the `position` of a seat's unit is in two worlds. It is zero for a new unit, or one that has jumped.
pub fn distance(schema: &Schema, seat: Seat, old: &Image, new: &Image) -> f64 {
    // Where everything is predicted, as in a ball game, the unit is the first thing that the seat owns.
    let has_own = |&table: &usize| {
        let (predict, layout) = (schema.tables[table].predict, &schema.tables[table].layout);
        predict.is_some() && new.tables[table].iter().any(|(_, words)| layout.owner(words) == Some(seat.0))
    };
    let Some(table) = schema.units().or_else(|| (0..schema.tables.len()).find(has_own)) else { return 0.0 };
    let layout = &schema.tables[table].layout;
    let own = new.tables[table].iter().filter(|(_, words)| layout.owner(words) == Some(seat.0));
    let pairs = own.filter_map(|(id, new)| Some((old.tables[table].get(id)?, new)));
    let distances =
        pairs.filter(|(old, new)| old != new && !layout.teleported(old, new)).map(|(old, new)| {
            let columns = layout.columns.iter().zip(old.iter().zip(new));
            let axes = columns.filter(|(column, _)| column.path.split('.').any(|part| part == "position"));
            let moves =
                axes.map(|(column, (&old, &new))| column.scalar.value(old) - column.scalar.value(new));
            moves.map(|along| along * along).sum::<f64>().sqrt()
        });
    distances.fold(0.0, f64::max)
}
