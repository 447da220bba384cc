//! The world as the player sees it: predicted entities in the present, and the rest a little in the past.

use std::time::Duration;

use matchlock_core::{Image, Rows};
use matchlock_protocol::Between;
use matchlock_wire::Word;

use crate::easing::Easing;
use crate::mirror::Mirror;
use crate::prediction::Predicted;

/// In seconds: how long something that moved goes on moving without news.
pub const EXTRAPOLATION: f64 = 0.1;

/// One entity, between two of its states.
struct Pose<'a> {
    id: u32,
    /// In ticks.
    time: f64,
    between: Between<'a>,
    predicted: bool,
}

pub struct Scene<'a> {
    pub mirror: &'a Mirror,
    /// In ticks.
    pub view_time: f64,
    /// With the share of the way from its previous tick to its current one.
    pub predicted: Option<(&'a Predicted, f64)>,
}

impl<'a> Scene<'a> {
    /// The moment of the predicted entities, in ticks.
    pub fn own_time(&self) -> f64 {
        self.predicted.map_or(self.view_time, |(predicted, share)| f64::from(predicted.tick.0) - 1.0 + share)
    }

    /// Whether everything is predicted, as under lockstep.
    pub fn is_whole(&self) -> bool {
        self.predicted.is_some_and(|(predicted, _)| predicted.is_whole)
    }

    /// Fills a frame's tables. `spare` is working space.
    pub fn draw(&self, tables: &mut [Rows<f64>], easing: &Easing, now: Duration, spare: &mut Vec<f64>) {
        let schema = &self.mirror.schema;
        let draw = |table: usize, pose: &Pose, values: &mut [f64]| {
            let layout = &schema.tables[table].layout;
            pose.between.blend(layout, values);
            layout.place_segments(pose.time, schema.tick_rate, values);
            if pose.predicted {
                easing.apply(table, pose.id, layout, values, now);
            }
        };
        for (table, rows) in tables.iter_mut().enumerate() {
            rows.clear();
            for pose in self.poses(table) {
                let row = rows.push(pose.id);
                row[0] = pose.time;
                draw(table, &pose, &mut row[1..]);
            }
        }
        if let Some(pose) = self.predicted_poses(0).next().filter(|_| !tables[0].ids().is_empty()) {
            spare.resize(pose.between.to.len(), 0.0);
            draw(0, &pose, spare);
            self.overlay(spare, &mut tables[0].row_mut(0)[1..]);
        }
    }

    /// Rounds the scene to a world that rules can read.
    pub fn capture(&self, image: &mut Image) {
        image.clear();
        for (table, rows) in image.tables.iter_mut().enumerate() {
            let layout = &self.mirror.schema.tables[table].layout;
            self.poses(table).for_each(|pose| pose.between.blend_words(layout, rows.push(pose.id)));
        }
        if let Some(pose) = self.predicted_poses(0).next().filter(|_| !image.tables[0].ids().is_empty()) {
            self.overlay::<Word>(pose.between.from, image.tables[0].row_mut(0));
        }
    }

    /// Copies the predicted ones among the world's own fields.
    fn overlay<Cell: Copy>(&self, predicted: &[Cell], world: &mut [Cell]) {
        let columns = self.mirror.schema.tables[0].layout.columns.iter().enumerate();
        columns.filter(|(_, column)| column.predicted).for_each(|(index, _)| world[index] = predicted[index]);
    }

    /// In the order of their ids.
    fn poses(&self, table: usize) -> impl Iterator<Item = Pose<'a>> {
        let is_whole = self.is_whole();
        let predicted = self.predicted_poses(table).filter(move |_| table > 0 || is_whole);
        merged(predicted, self.interpolated_poses(table).take_while(move |_| !is_whole))
    }

    fn interpolated_poses(&self, table: usize) -> impl Iterator<Item = Pose<'a>> {
        let (schema, time, predicting) = (&self.mirror.schema, self.view_time, self.predicted.is_some());
        let extrapolation = EXTRAPOLATION * f64::from(schema.tick_rate);
        self.mirror.entities(table).iter().filter_map(move |entity| {
            let present = || entity.track.around(time, extrapolation);
            let between = if predicting && schema.tables[table].predicts(entity.is_own()) {
                // An own unit that the room has despawned stands where it fell, until the picture gets there.
                let gone = entity.track.gone_since().filter(|_| schema.units() == Some(table))?;
                present().and(entity.track.around((gone - 1).0.into(), 0.0))?
            } else {
                present()?
            };
            Some(Pose { id: entity.id, time, between, predicted: false })
        })
    }

    /// What the last step spawned is shown at once, and what it despawned until that step's moment.
    fn predicted_poses(&self, table: usize) -> impl Iterator<Item = Pose<'a>> {
        let time = self.own_time();
        self.predicted.into_iter().flat_map(move |(predicted, share)| {
            let (previous, current) = (&predicted.previous.tables[table], &predicted.current.tables[table]);
            // Blended backwards, so that what steps has its newest value at once.
            let back = (1.0 - share).min(1.0 - f64::EPSILON);
            let pose = move |id, time, from, to| Pose {
                id,
                time,
                between: Between { from: to, to: from, share: back },
                predicted: true,
            };
            let present = current.iter().map(move |(id, to)| match previous.get(id) {
                Some(from) => pose(id, time, from, to),
                None => pose(id, predicted.tick.0.into(), to, to),
            });
            let going = previous.iter().filter(move |&(id, _)| share < 1.0 && current.get(id).is_none());
            merged(present, going.map(move |(id, from)| pose(id, time, from, from)))
        })
    }
}

/// Joins two ascending lists. Where both have an id, the first wins.
fn merged<'a>(
    first: impl Iterator<Item = Pose<'a>>,
    second: impl Iterator<Item = Pose<'a>>,
) -> impl Iterator<Item = Pose<'a>> {
    let (mut first, mut second) = (first.peekable(), second.peekable());
    std::iter::from_fn(move || {
        let limit = first.peek().map(|pose| pose.id);
        second.next_if(|pose| limit.is_none_or(|limit| pose.id < limit)).or_else(|| {
            second.next_if(|pose| Some(pose.id) == limit);
            first.next()
        })
    })
}
