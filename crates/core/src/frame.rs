//! What a view draws.

use crate::{Rows, Schema, Seat, Tick};

/// The world at one moment, as numbers in the order of the schema's columns. A segment is its position and its
/// velocity in metres a second.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    /// The moment drawn, in ticks. Predicted entities are ahead of it.
    pub tick: f64,
    pub seat: Option<Seat>,
    pub seconds_to_start: f64,
    pub seconds_left: f64,
    /// The round trip in milliseconds.
    pub ping: Option<f64>,
    /// A row is the moment at which the entity is drawn, then its values.
    pub tables: Vec<Rows<f64>>,
    /// Those of the last eight seconds, oldest first.
    pub events: Vec<RecentEvent>,
    /// The values of `events`, one after another.
    pub event_values: Vec<f64>,
    /// The table and id of each entity that is drawn although the seat could not see it.
    pub ghosts: Vec<(usize, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RecentEvent {
    /// The same on every frame.
    pub id: u32,
    /// In seconds.
    pub age: f64,
    /// The tick that emitted it.
    pub tick: Tick,
    /// Whether it comes from the client's own prediction.
    pub predicted: bool,
}

impl Frame {
    /// How long an event is listed.
    pub const EVENT_SECONDS: u32 = 8;

    pub fn new(schema: &Schema) -> Self {
        Self {
            tick: 0.0,
            seat: None,
            seconds_to_start: 0.0,
            seconds_left: 0.0,
            ping: None,
            tables: schema.tables.iter().map(|table| Rows::new(1 + table.layout.words())).collect(),
            events: Vec::new(),
            event_values: Vec::new(),
            ghosts: Vec::new(),
        }
    }

    /// Each event with its values.
    pub fn recent_events(&self) -> impl Iterator<Item = (RecentEvent, &[f64])> {
        let width = self.event_values.len() / self.events.len().max(1);
        self.events
            .iter()
            .enumerate()
            .map(move |(index, &event)| (event, &self.event_values[index * width..][..width]))
    }

    /// Replaces the contents of `out` with the whole frame. An absent seat or ping is -1.
    ///
    /// ```text
    /// tick | seat | seconds to start | seconds left | ping
    /// for each table, the world's own fields first    count | for each: id | drawn at | values
    /// events                                          count | for each: id | age | values
    /// ```
    pub fn flatten(&self, out: &mut Vec<f64>) {
        let seat = self.seat.map_or(-1.0, |seat| seat.0.into());
        out.clear();
        out.extend([self.tick, seat, self.seconds_to_start, self.seconds_left, self.ping.unwrap_or(-1.0)]);
        for rows in &self.tables {
            out.push(rows.ids().len() as f64);
            for (id, row) in rows.iter() {
                out.push(id.into());
                out.extend_from_slice(row);
            }
        }
        out.push(self.events.len() as f64);
        for (event, values) in self.recent_events() {
            out.extend([event.id.into(), event.age]);
            out.extend_from_slice(values);
        }
    }
}
