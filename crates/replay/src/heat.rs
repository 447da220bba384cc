//! Where units spend their time, and where they die: what a heatmap is drawn from.

mod density;
mod map;
mod survey;
mod track;

pub use density::{Area, Density};
pub use map::Map;
pub use survey::{Focus, Survey};
pub use track::Axes;
