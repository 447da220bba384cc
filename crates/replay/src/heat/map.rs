//! The map, as far as a replay's content shows it without the game's code.

use matchlock_core::math::Vec2;
use serde_json::Value;

use super::density::Area;
use super::track::Axes;

/// Past these, no more are drawn.
const MAX_BOXES: usize = 10_000;
const MAX_LANDMARKS: usize = 100;

#[derive(Default, PartialEq)]
pub struct Map {
    /// Every table whose `min` and `max` are points.
    pub boxes: Vec<Area>,
    /// Every table that has a `name`, and a point as its `position`.
    pub landmarks: Vec<(String, Vec2)>,
}

impl Map {
    pub fn read(packed: &[u8], part: Option<&str>, axes: Axes) -> Result<Self, String> {
        // Content with bytes in it, or numbers for keys, is not JSON. The heat is then drawn on its own.
        let (content, mut map) = (rmp_serde::from_slice(packed).unwrap_or(Value::Null), Self::default());
        let within = match part {
            None => &content,
            Some(part) => content.pointer(&format!("/{}", part.replace('.', "/"))).ok_or_else(|| {
                format!("its content has no `{part}`: `replay dump --kind header` prints it")
            })?,
        };
        map.search(within, axes);
        Ok(map)
    }

    pub fn area(&self) -> Area {
        let boxes = self.boxes.iter().copied().fold(Area::EMPTY, Area::join);
        self.landmarks.iter().fold(boxes, |area, &(_, place)| area.with(place))
    }

    fn search(&mut self, value: &Value, axes: Axes) {
        let place = |key| point(&value[key], axes);
        if let (Some(min), Some(max)) = (place("min"), place("max"))
            && self.boxes.len() < MAX_BOXES
        {
            self.boxes.push(Area::EMPTY.with(min).with(max));
        }
        if let (Some(name), Some(position)) = (value["name"].as_str(), place("position"))
            && self.landmarks.len() < MAX_LANDMARKS
        {
            self.landmarks.push((name.to_owned(), position));
        }
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.search(item, axes)),
            Value::Object(fields) => fields.values().for_each(|field| self.search(field, axes)),
            _ => {}
        }
    }
}

fn point(value: &Value, axes: Axes) -> Option<Vec2> {
    let numbers = value.as_array().filter(|numbers| numbers.len() <= 3)?;
    let [across, down] = axes.indices().map(|axis| numbers.get(axis)?.as_f64());
    Some(Vec2::new(across? as f32, down? as f32)).filter(|&place| Area::is_near(place))
}
