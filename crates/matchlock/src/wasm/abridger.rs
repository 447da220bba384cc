//! Frames for the page, with each event's values only once. In a fight they would be nine tenths of every frame.
//!
//! ```text
//! count | for each recent event: id | age
//! the flattened frame, less the events that the one before it listed
//! ```
//!
//! The page's half is `frames/abridged.ts`.

use matchlock_core::Frame;

#[derive(Default)]
pub struct Abridger {
    /// The ids of the last frame's events, in ascending order.
    listed: Vec<u32>,
    numbers: Vec<f64>,
}

impl Abridger {
    pub fn abridge(&mut self, frame: &Frame) -> &[f64] {
        let (events, event_values, ghosts) = Default::default();
        let mut short = Frame { tables: frame.tables.clone(), events, event_values, ghosts, ..*frame };
        for (event, values) in frame.recent_events() {
            if self.listed.binary_search(&event.id).is_err() {
                short.events.push(event);
                short.event_values.extend_from_slice(values);
            }
        }
        self.listed.clear();
        self.listed.extend(frame.events.iter().map(|event| event.id));
        self.listed.sort_unstable();

        short.flatten(&mut self.numbers);
        let ages = frame.events.iter().flat_map(|event| [event.id.into(), event.age]);
        self.numbers.splice(..0, [frame.events.len() as f64].into_iter().chain(ages));
        &self.numbers
    }
}

#[cfg(test)]
mod tests {
    use matchlock_core::{RecentEvent, Tick};

    use super::*;

    const HEADER: [f64; 5] = [9.0, -1.0, 0.0, 60.0, -1.0];

    /// Each event is half a second old, and its one value is ten times its id.
    fn frame(ids: &[u32]) -> Frame {
        let event = |&id| RecentEvent { id, age: 0.5, tick: Tick(1), predicted: false };
        Frame {
            tick: 9.0,
            seat: None,
            seconds_to_start: 0.0,
            seconds_left: 60.0,
            ping: None,
            tables: Vec::new(),
            events: ids.iter().map(event).collect(),
            event_values: ids.iter().map(|&id| f64::from(id * 10)).collect(),
            ghosts: Vec::new(),
        }
    }

    #[test]
    fn an_event_has_its_values_only_where_the_frame_before_did_not_list_it() {
        let mut abridger = Abridger::default();
        let mut check = |ids: &[u32], list: &[f64], new: &[f64]| {
            assert_eq!(abridger.abridge(&frame(ids)), [list, &HEADER, new].concat());
        };
        check(&[2, 1], &[2.0, 2.0, 0.5, 1.0, 0.5], &[2.0, 2.0, 0.5, 20.0, 1.0, 0.5, 10.0]);
        check(&[2, 3], &[2.0, 2.0, 0.5, 3.0, 0.5], &[1.0, 3.0, 0.5, 30.0]);
        check(&[3], &[1.0, 3.0, 0.5], &[0.0]);
        check(&[1], &[1.0, 1.0, 0.5], &[1.0, 1.0, 0.5, 10.0]);
    }
}
